-- Checks that Diplomacy's map shows just the borders that its rules have. It works from the outlines
-- that are drawn and tapped. diplomacy_map.sh runs it.

local map = require "map"
local provinces = require "provinces"

local geometry = map.geometry()

local function sides_of(outline)
  local sides = {}
  for i = 1, #outline, 2 do
    local j = (i + 1) % #outline + 1
    sides[#sides + 1] = { outline[i], outline[i + 1], outline[j], outline[j + 1] }
  end
  return sides
end

local function is_inside(outline, at)
  local inside = false
  for _, side in ipairs(sides_of(outline)) do
    local x1, y1, x2, y2 = table.unpack(side)
    if (y1 > at[2]) ~= (y2 > at[2]) and at[1] < x1 + (at[2] - y1) * (x2 - x1) / (y2 - y1) then
      inside = not inside
    end
  end
  return inside
end

local function is_sea(id)
  return id ~= "swi" and provinces.at[id].terrain == "sea"
end

local function assert_same(what, drawn, ruled)
  local list = {}
  for id in pairs(drawn) do list[#list + 1] = id end
  table.sort(list)
  drawn, ruled = table.concat(list, " "), table.concat(ruled, " ")
  assert(drawn == ruled, ("%s: the map has [%s], and the rules [%s]"):format(what, drawn, ruled))
end

-- The outlines fill the map, with no gap or overlap.
local area, meeting = 0, {}
for id, outline in pairs(geometry.outlines) do
  local twice = 0
  for _, side in ipairs(sides_of(outline)) do
    local corner = side[1] .. "," .. side[2]
    twice = twice + side[1] * side[4] - side[3] * side[2]
    meeting[corner] = meeting[corner] or {}
    meeting[corner][id] = true
  end
  area = area + math.abs(twice) / 2
end
assert(area == map.width * map.height, "the outlines cover an area of " .. area)

-- Two provinces touch, even at a corner, just if they are neighbours.
local touching = {}
for id in pairs(geometry.outlines) do touching[id] = {} end
for _, ids in pairs(meeting) do
  for id in pairs(ids) do
    for other in pairs(ids) do touching[id][other] = other ~= id and other ~= "swi" or nil end
  end
end
for _, id in ipairs(provinces.ids) do assert_same(id, touching[id], provinces.at[id].neighbours) end
assert_same("swi", touching.swi, { "bur", "mar", "mun", "pie", "tyr" })

-- A fleet crosses any border of a sea, and goes along the shore where two coasts meet.
local shores, sailing = {}, {}
local function link(one, other)
  sailing[one], sailing[other] = sailing[one] or {}, sailing[other] or {}
  sailing[one][other], sailing[other][one] = true, true
end
for _, border in ipairs(geometry.borders) do
  local one, other, path = border.one, border.other, border.path
  local length = math.abs(path[1] - path[#path - 1]) + math.abs(path[2] - path[#path])
  assert(length >= 12, ("the border of %s and %s is too short to see"):format(one, other))
  if is_sea(provinces.of[other] or other) then one, other = other, one end
  if is_sea(provinces.of[one] or one) then
    link(one, other)
    for _, i in ipairs(is_sea(provinces.of[other]) and {} or { 1, #path - 1 }) do
      local corner = path[i] .. "," .. path[i + 1]
      if shores[corner] and provinces.of[shores[corner]] ~= provinces.of[other] then link(shores[corner], other) end
      shores[corner] = other
    end
  end
end
for _, place in ipairs(provinces.places) do
  assert_same("a fleet in " .. place, sailing[place] or {}, provinces.steps.F[place] or {})
  assert(is_inside(geometry.outlines[provinces.of[place]], geometry.units[place]), place .. "'s unit is outside it")
end

assert_same("the centres", geometry.centres, provinces.centres)
for id, at in pairs(geometry.centres) do
  assert(is_inside(geometry.outlines[id], at), id .. "'s centre is outside it")
end
