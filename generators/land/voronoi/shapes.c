#include "generators/land/voronoi/shapes.h"

#include "generators/base/text.h"

enum { FEATURE_WORK = 150, NODE_WORK = 20 };

const struct property_definition voronoi_site_properties[] = {
    {"cell", VALUE_NUMBER}, {"biome", VALUE_TEXT}, {0}};
const struct property_definition voronoi_polygon_properties[] = {
    {"cell", VALUE_NUMBER}, {"biome", VALUE_TEXT}, {"area", VALUE_NUMBER}, {0}};

static struct vertex vertex_at(struct site site) {
    return (struct vertex){site.x, site.y, 0};
}

static double round_to(double value, double steps) {
    return floor(value * steps + 0.5) / steps;
}

static const char *biome_name(const struct scene *scene, const struct partition *partition,
                              size_t site) {
    return scene->layers[VORONOI_BIOME].legend.entries[partition->biomes[site]].name;
}

static struct feature begin_feature(struct job *job, const struct scene *scene,
                                    const struct partition *partition, size_t site,
                                    const char *kind) {
    job_spend(job, FEATURE_WORK);
    return (struct feature){text_format(job, "%s:%zu", kind, site), .path_count = 1,
                            .properties = VALUE_OF_MEMBERS(
                                job, {"cell", VALUE_OF_COUNT(site)},
                                {"biome", VALUE_OF_TEXT(biome_name(scene, partition, site))})};
}

static void add_sites(struct job *job, struct scene *scene, const struct partition *partition) {
    const size_t count = partition->sites.count;
    struct feature *points = JOB_ARRAY(job, struct feature, count);
    struct path *paths = JOB_ARRAY(job, struct path, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = begin_feature(job, scene, partition, i, "site");
        points[i].type = GEOMETRY_POINT;
        points[i].anchor = vertex_at(partition->sites.items[i]);
        paths[i] = (struct path){&points[i].anchor, 1};
        points[i].paths = &paths[i];
    }
    scene->layers[VORONOI_SITES].features = (struct feature_list){points, count};
}

static void add_polygons(struct job *job, struct scene *scene, const struct partition *partition,
                         const struct path *cells) {
    struct feature_list list = {JOB_ARRAY(job, struct feature, partition->sites.count), 0};
    for (size_t i = 0; i < partition->sites.count; i++) {
        if (cells[i].count == 0)
            continue;
        const double area = voronoi_cell_area(&cells[i]) / (FEATURE_PARTS * FEATURE_PARTS);
        struct feature polygon = begin_feature(job, scene, partition, i, "cell");
        polygon.type = GEOMETRY_POLYGON;
        polygon.paths = &cells[i];
        polygon.anchor = vertex_at(voronoi_cell_centroid(&cells[i]));
        polygon.entry = partition->biomes[i];
        value_add(job, &polygon.properties, "area", VALUE_OF_NUMBER(round_to(area, 1e4)));
        list.items[list.count++] = polygon;
    }
    scene->layers[VORONOI_POLYGONS].features = list;
}

static void add_graph(struct job *job, struct scene *scene, const struct partition *partition,
                      const struct voronoi *diagram) {
    const size_t count = partition->sites.count;
    job_spend(job, NODE_WORK * count);
    struct graph_node *nodes = JOB_ARRAY(job, struct graph_node, count);
    struct graph_edge *edges = JOB_ARRAY(job, struct graph_edge, diagram->edge_count);
    for (size_t i = 0; i < count; i++)
        nodes[i] = (struct graph_node){biome_name(scene, partition, i),
                                       vertex_at(partition->sites.items[i])};
    for (size_t i = 0; i < diagram->edge_count; i++)
        edges[i] = (struct graph_edge){diagram->edges[i].from, diagram->edges[i].to, ""};
    scene->layers[VORONOI_DELAUNAY].graph =
        (struct graph){nodes, edges, count, diagram->edge_count, .laid_out = true};
}

static void add_stats(struct job *job, struct scene *scene, const struct partition *partition,
                      const struct voronoi *diagram) {
    const struct legend_entry *biomes = scene->layers[VORONOI_BIOME].legend.entries;
    double cells = 0, sum = 0, squares = 0, walkable = 0;
    job_spend(job, NODE_WORK * partition->sites.count);
    for (size_t i = 0; i < partition->sites.count; i++) {
        const double area = voronoi_cell_area(&diagram->cells[i]);
        cells += area > 0;
        sum += area;
        squares += area * area;
        walkable += biomes[partition->biomes[i]].walkable == WALKABLE_NO ? 0 : area;
    }
    const double variance = squares * cells / (sum * sum) - 1;
    scene_add_stat(job, scene, "sites", (double)partition->sites.count);
    scene_add_stat(job, scene, "polygons", cells);
    scene_add_stat(job, scene, "edges", (double)diagram->edge_count);
    scene_add_stat(job, scene, "area_spread", round_to(sqrt(variance > 0 ? variance : 0), 1e4));
    scene_add_stat(job, scene, "walkable", round_to(walkable / sum, 1e4));
}

void voronoi_add_shapes(struct job *job, struct scene *scene, const struct partition *partition) {
    if (scene_wants(scene, VORONOI_SITES))
        add_sites(job, scene, partition);
    if (!scene_wants(scene, VORONOI_POLYGONS) && !scene_wants(scene, VORONOI_DELAUNAY) &&
        !scene->order.wants_stats)
        return;
    const struct voronoi diagram = voronoi_create(job, partition->sites, partition->box);
    if (scene_wants(scene, VORONOI_POLYGONS))
        add_polygons(job, scene, partition, diagram.cells);
    if (scene_wants(scene, VORONOI_DELAUNAY))
        add_graph(job, scene, partition, &diagram);
    if (scene->order.wants_stats)
        add_stats(job, scene, partition, &diagram);
}
