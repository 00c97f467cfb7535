-- A tiny game that follows the world's plan.json, writes report.json and stops.

-- It lacks gravel, most leaves and most ores, to try the example's fallbacks.
for _, name in ipairs({"stone", "dirt", "dirt_with_grass", "sand", "water_source",
		"river_water_source", "tree", "leaves"}) do
	minetest.register_node("probe:" .. name, {})
	minetest.register_alias("mapgen_" .. name, "probe:" .. name)
end
minetest.register_node(":default:stone_with_coal", {})
minetest.register_node("probe:brick", {})

local folder = minetest.get_worldpath()
local plan = minetest.parse_json(io.open(folder .. "/plan.json"):read("*a"))

local function wait_until(condition)
	while not condition() do
		coroutine.yield()
	end
end

local function emerge(box)
	local done = false
	minetest.emerge_area(box.low, box.high, function(_, _, remaining)
		done = done or remaining == 0
	end)
	wait_until(function() return done end)
end

-- In the order of the server's data. The lights are those of the air at noon.
local function read(box)
	local names, lights = {}, {}
	for y = box.low.y, box.high.y do
		for z = box.high.z, box.low.z, -1 do
			for x = box.low.x, box.high.x do
				local pos = vector.new(x, y, z)
				names[#names + 1] = minetest.get_node(pos).name
				if names[#names] == "air" then
					lights[#lights + 1] = minetest.get_node_light(pos, 0.5)
				end
			end
		end
	end
	return names, lights
end

-- As a player standing near would. Each of the engine's chunks that the box meets holds a corner.
local function activate(box)
	for _, x in ipairs({box.low.x, box.high.x}) do
		for _, y in ipairs({box.low.y, box.high.y}) do
			for _, z in ipairs({box.low.z, box.high.z}) do
				minetest.forceload_block(vector.new(x, y, z), true)
			end
		end
	end
end

local function is_filled(box)
	return #minetest.find_nodes_in_area(box.low, box.high, "worldseed:pending") == 0
end

-- No client runs here, so the example's callbacks get a stand-in.
local function try_spawning()
	local marks, moves = {}, {}
	local meta = {
		get_int = function(_, key) return marks[key] or 0 end,
		set_int = function(_, key, value) marks[key] = value end,
	}
	local player = {
		get_player_name = function() return "walker" end,
		get_meta = function() return meta end,
		set_pos = function(_, pos) moves[#moves + 1] = pos end,
	}
	minetest.get_player_by_name = function() return player end
	local function call(callbacks)
		for _, callback in ipairs(callbacks) do
			if minetest.callback_origins[callback].mod == "worldseed" then
				callback(player)
			end
		end
	end
	call(minetest.registered_on_joinplayers)
	wait_until(function() return #moves == 1 end)
	call(minetest.registered_on_joinplayers)
	local returner_stays = marks["worldseed:spawned"] == 1
	call(minetest.registered_on_respawnplayers)
	wait_until(function() return #moves == 2 end)
	return {moves = moves, returner_stays = returner_stays}
end

local follow_plan = coroutine.wrap(function()
	local report = {boxes = {}, lights = {}}
	for i, box in ipairs(plan.boxes) do
		emerge(box)
		if plan.brick then
			minetest.set_node(box.low, {name = "probe:brick"})
		end
		if plan.activate then
			activate(box)
		end
		wait_until(function() return plan.impatient or is_filled(box) end)
		report.boxes[i], report.lights[i] = read(box)
	end
	report.spawning = plan.spawn and try_spawning() or nil
	minetest.safe_file_write(folder .. "/report.json", minetest.write_json(report))
	minetest.request_shutdown()
	wait_until(function() return false end)
end)
minetest.register_globalstep(function() follow_plan() end)
