-- The map's shapes, worked out from its lines and points.

local lines = require "map_lines"
local points = require "map_points"

---@alias Path number[] x1, y1, x2, y2...

---@class Border
---@field one string the place on one side
---@field other string
---@field path Path

---@class Geometry
---@field borders Border[]
---@field outlines table<string, Path> of each province, and of Switzerland
---@field islands table<string, Path>
---@field units table<string, Path> one point for each place
---@field centres table<string, Path> one point for each supply centre

-- Mail cuts a map of this width into two parts. `cell` is the width of the narrowest provinces.
local map = { width = 1200, height = 1080, cell = 62 }

local NEAR_ENOUGH = 25

---Reads entries of the form "name: x,y x,y...".
---@param source string
---@return table<string, Path>
local function read_paths(source)
  local paths = {}
  for name, numbers in source:gmatch("(%a[%a/ ]*):([%d,%s]+)") do
    local path = {}
    for number in numbers:gmatch("%d+") do path[#path + 1] = tonumber(number) end
    paths[name] = path
  end
  return paths
end

---Takes from the list the path that has an end at the point.
---@param paths Path[]
---@param x number
---@param y number
---@return Path path
---@return boolean is_reversed
local function take_next(paths, x, y)
  for i, path in ipairs(paths) do
    if path[1] == x and path[2] == y then return table.remove(paths, i), false end
    if path[#path - 1] == x and path[#path] == y then return table.remove(paths, i), true end
  end
  error(("no border goes on from %d,%d"):format(x, y))
end

---Joins a province's borders end to end.
---@param paths Path[]
---@return Path
local function join(paths)
  local outline, x, y = {}, paths[1][1], paths[1][2]
  while paths[1] do
    local path, is_reversed = take_next(paths, x, y)
    for step = 3, #path, 2 do
      local i = is_reversed and #path - step or step
      x, y = path[i], path[i + 1]
      outline[#outline + 1] = x
      outline[#outline + 1] = y
    end
  end
  return outline
end

---This is not done on loading, so that only drawing pays for it.
---@return Geometry
function map.geometry()
  local borders, around, outlines = {}, {}, {}
  for sides, path in pairs(read_paths(lines.borders)) do
    local one, other = sides:match("(%S+) (%S+)")
    if other ~= "edge" then borders[#borders + 1] = { one = one, other = other, path = path } end
    for _, place in ipairs { one, other ~= "edge" and other or nil } do
      local id = place:sub(1, 3)
      around[id] = around[id] or {}
      table.insert(around[id], path)
    end
  end
  for id, paths in pairs(around) do outlines[id] = join(paths) end
  return {
    borders = borders,
    outlines = outlines,
    islands = read_paths(lines.islands),
    units = read_paths(points.units),
    centres = read_paths(points.centres),
  }
end

---Where a move must bend to cross the border that it really crosses, as from St Petersburg to
---Norway. Nothing if a straight line comes near enough.
---@param geometry Geometry
---@param from string
---@param to string
---@return Path?
function map.bend(geometry, from, to)
  local start, goal = geometry.units[from], geometry.units[to]
  local across, down = goal[1] - start[1], goal[2] - start[2]
  local length, ends = math.sqrt(across ^ 2 + down ^ 2), {}
  ends[from], ends[to], ends[from:sub(1, 3)], ends[to:sub(1, 3)] = true, true, true, true

  local nearest, least
  for _, border in ipairs(geometry.borders) do
    for i = 1, ends[border.one] and ends[border.other] and #border.path or 0, 2 do
      local x, y = border.path[i], border.path[i + 1]
      local offset = ((x - start[1]) * down - (y - start[2]) * across) / length
      if math.abs(offset) < NEAR_ENOUGH or offset * (least or 0) < 0 then return nil end
      if not least or math.abs(offset) < math.abs(least) then nearest, least = { x, y }, offset end
    end
  end
  return nearest
end

---The part of an outline that is nearer to one point than to another.
---@param outline Path
---@param near Path
---@param far Path
---@return Path
function map.nearer_part(outline, near, far)
  ---@param x number
  ---@param y number
  ---@return number
  local function lead(x, y)
    return (x - far[1]) ^ 2 + (y - far[2]) ^ 2 - (x - near[1]) ^ 2 - (y - near[2]) ^ 2
  end

  local part, last_x, last_y = {}, outline[#outline - 1], outline[#outline]
  for i = 1, #outline, 2 do
    local x, y = outline[i], outline[i + 1]
    local before, now = lead(last_x, last_y), lead(x, y)
    if (before > 0) ~= (now > 0) then
      local share = before / (before - now)
      part[#part + 1] = last_x + (x - last_x) * share
      part[#part + 1] = last_y + (y - last_y) * share
    end
    if now > 0 then table.move(outline, i, i + 1, #part + 1, part) end
    last_x, last_y = x, y
  end
  return part
end

return map
