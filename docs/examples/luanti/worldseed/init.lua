-- Fills the map from a Worldseed server, with the map's own seed. A node is a block of `voxels`.
-- The world's y grows south and Luanti's z north, so z = -y.
--
-- A map generator cannot wait for the network. So the engine fills new map with a placeholder,
-- which is replaced when the reply comes. The saved map thus records what is still to do.

local SERVER = minetest.settings:get("worldseed.server") or "http://127.0.0.1:8080"
local VERSION = 1 -- Pinned, so that new land still joins the old after an upgrade of the server.
local RETRY_SECONDS = 2
local BLOCK = 16
local CHUNK, CHUNK_OFFSET = 5 * BLOCK, 2 * BLOCK -- The engine's chunks start at -32, 48, ...

-- For each block, the nodes that may stand for it: the first that the game has. Stone is the last
-- resort. Ores have no aliases, so those are the names of Minetest Game.
local NODES = {
	air = {"air"},
	water = {"mapgen_water_source"},
	-- River water does not spread, so it stays in a sloping bed.
	river_water = {"mapgen_river_water_source", "mapgen_water_source"},
	dirt = {"mapgen_dirt"},
	grass = {"mapgen_dirt_with_grass"},
	dry_grass = {"default:dirt_with_dry_grass", "mapgen_dirt_with_grass"},
	moss = {"default:dirt_with_coniferous_litter", "mapgen_dirt_with_grass"},
	mud = {"mapgen_dirt"},
	clay = {"default:clay", "mapgen_sand"},
	sand = {"mapgen_sand"},
	sandstone = {"default:sandstone", "mapgen_desert_stone"},
	gravel = {"mapgen_gravel"},
	snow = {"mapgen_snowblock"},
	ice = {"mapgen_ice"},
	coal_ore = {"default:stone_with_coal"},
	copper_ore = {"default:stone_with_copper"},
	iron_ore = {"default:stone_with_iron"},
	gold_ore = {"default:stone_with_gold"},
	diamond_ore = {"default:stone_with_diamond"},
	tall_grass = {"mapgen_junglegrass", "air"},
	shrub_leaves = {"default:bush_leaves", "mapgen_leaves", "air"},
	leaves = {"mapgen_leaves", "air"},
	pine_leaves = {"mapgen_pine_needles", "mapgen_leaves", "air"},
	palm_leaves = {"mapgen_jungleleaves", "mapgen_leaves", "air"},
	boulder = {"mapgen_cobble"},
	wood = {"mapgen_tree", "air"},
}

local http = assert(minetest.request_http_api(), "add worldseed to the setting secure.http_mods")

minetest.register_node("worldseed:pending", {
	description = "Land on its way",
	drawtype = "airlike", -- Unseen but solid, so that nobody falls through the world meanwhile.
	paramtype = "light",
	sunlight_propagates = true,
	pointable = false,
	diggable = false,
	groups = {not_in_creative_inventory = 1},
})
minetest.register_alias_force("mapgen_singlenode", "worldseed:pending")
minetest.set_mapgen_setting("mg_name", "singlenode", true)
minetest.set_mapgen_setting("chunksize", tostring(CHUNK / BLOCK), true)
minetest.set_mapgen_setting("water_level", "-1", true)

local last_failure

-- Calls `receive` with the reply's body, however many tries that takes.
local function fetch(route, receive)
	local seed = minetest.get_mapgen_setting("seed")
	local url = ("%s/v1/%s&version=%d&seed=%s"):format(SERVER, route, VERSION, seed)
	http.fetch({url = url, timeout = 30}, function(reply)
		if reply.succeeded and reply.code == 200 then
			last_failure = nil
			return receive(reply.data)
		end
		local failure = reply.succeeded and reply.code .. " " .. reply.data or "no answer"
		if failure ~= last_failure then
			minetest.log("warning", ("worldseed: will retry %s: %s"):format(url, failure))
		end
		last_failure = failure
		minetest.after(RETRY_SECONDS, fetch, route, receive)
	end)
end

local function content_of(block)
	for _, name in ipairs(NODES[block] or {}) do
		if minetest.registered_nodes[name] then
			return minetest.get_content_id(name)
		end
	end
	assert(minetest.registered_nodes.mapgen_stone, "worldseed needs the game's alias mapgen_stone")
	return minetest.get_content_id("mapgen_stone")
end

-- Land comes as text, a byte for each block, which Lua reads far faster than JSON. The legend says
-- which byte is which.
local contents

local function with_legend(continue)
	if contents then
		return continue()
	end
	fetch("voxels.json?width=1&height=1&depth=1", function(body)
		contents = {}
		for _, block in ipairs(minetest.parse_json(body).layers.blocks.legend) do
			contents[block.symbol:byte()] = content_of(block.name)
		end
		continue()
	end)
end

-- Replaces only the placeholder, so whatever players have built or dug stays.
local function write_land(low, high, text)
	local manip = minetest.get_voxel_manip()
	local min_edge, max_edge = manip:read_from_map(low, high)
	local area = VoxelArea:new({MinEdge = min_edge, MaxEdge = max_edge})
	local nodes = manip:get_data()
	local pending = minetest.get_content_id("worldseed:pending")
	local at, casts_shade = 1, false
	for y = low.y, high.y do
		for z = high.z, low.z, -1 do
			local first = area:index(low.x, y, z)
			for index = first, first + high.x - low.x do
				if nodes[index] == pending then
					nodes[index] = contents[text:byte(at)]
					casts_shade = casts_shade or nodes[index] ~= minetest.CONTENT_AIR
				end
				at = at + 1
			end
			at = at + 1 -- A row ends with a line break,
		end
		at = at + 1 -- and a level with another.
	end
	manip:set_data(nodes)
	manip:write_to_map(casts_shade) -- Lighting is slow, and open sky keeps the placeholder's.
end

local requested = {}

local function request_chunk_at(pos)
	local corner = vector.apply(pos, function(n) return n - (n + CHUNK_OFFSET) % CHUNK end)
	local key = minetest.hash_node_position(corner)
	if requested[key] then
		return
	end
	requested[key] = true
	-- With a rim of one block: the engine ends a chunk by writing back an older copy of that rim,
	-- which may undo what was written there meanwhile.
	local side = CHUNK + 2 * BLOCK
	local low = vector.subtract(corner, BLOCK)
	local high = vector.add(low, side - 1)
	local route = "voxels.txt?x=%d&y=%d&bottom=%d&width=%d&height=%d&depth=%d"
	with_legend(function()
		fetch(route:format(low.x, -high.z, low.y, side, side, side), function(text)
			requested[key] = nil
			write_land(low, high, text)
		end)
	end)
end

minetest.register_on_generated(request_chunk_at)
minetest.register_lbm({
	name = "worldseed:resume",
	label = "Fetch the land that was on its way when the game stopped",
	nodenames = {"worldseed:pending"},
	run_at_every_load = true,
	action = request_chunk_at,
})

-- The mark is saved with the player, in case they leave before the reply comes.
local function send_to_spawn(player)
	player:get_meta():set_int("worldseed:spawned", 0)
	local name = player:get_player_name()
	fetch("voxels/find.json?kind=spawn", function(body)
		local present, spawn = minetest.get_player_by_name(name), minetest.parse_json(body).found[1]
		if present and spawn then
			local x, y = unpack(spawn.geometry.coordinates)
			present:set_pos(vector.new(x, spawn.properties.level - 0.5, -y)) -- A node's floor.
			present:get_meta():set_int("worldseed:spawned", 1)
		end
	end)
	return true
end

minetest.register_on_respawnplayer(send_to_spawn)
minetest.register_on_joinplayer(function(player)
	if player:get_meta():get_int("worldseed:spawned") == 0 then
		send_to_spawn(player)
	end
end)
