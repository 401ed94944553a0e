-- Draws what the units stand on: seas, provinces, supply centres, names, and the spots to tap.

local figures = require "figures"
local map = require "map"
local provinces = require "provinces"

-- The provinces that belong to a power's country without being its centres.
local HINTERLANDS = {
  boh = 1, gal = 1, tyr = 1, cly = 2, wal = 2, yor = 2, bur = 3, gas = 3, pic = 3, pru = 4, ruh = 4,
  sil = 4, apu = 5, pie = 5, tus = 5, fin = 6, lvn = 6, ukr = 6, arm = 7, syr = 7,
}
local IMPASSABLE = { fill = "shade", stroke = "line", width = 1.5 }
local NAME_RISE = 27

local draw_land = {}

---@param place string
---@return integer|string # a seat, "sea", or the place itself if it is a country of its own
local function country_of(place)
  local province = provinces.at[provinces.of[place]]
  if not province then return place end
  return province.terrain == "sea" and "sea" or province.home or HINTERLANDS[place] or provinces.of[place]
end

---@param border Border
---@return Paint
local function paint_of(border)
  local one, other = country_of(border.one), country_of(border.other)
  if one == other then return { stroke = "line", width = 1.3 } end
  return { stroke = "muted", width = (one == "sea" or other == "sea") and 1.5 or 2 }
end

---@param canvas Picture
---@param geometry Geometry
---@param owners table<string, integer>
function draw_land.ground(canvas, geometry, owners)
  canvas:box(0, 0, map.width, map.height, { fill = "pale blue" })
  for _, id in ipairs(provinces.ids) do
    if provinces.at[id].terrain ~= "sea" then
      local fill = owners[id] and "pale " .. figures.hues[owners[id]] or "panel"
      canvas:polygon(geometry.outlines[id], { fill = fill })
    end
  end
  canvas:polygon(geometry.outlines.swi, IMPASSABLE)
  for _, border in ipairs(geometry.borders) do canvas:line(border.path, paint_of(border)) end
  for _, outline in pairs(geometry.islands) do canvas:polygon(outline, IMPASSABLE) end
  for id, at in pairs(geometry.centres) do figures.centre(canvas, at, owners[id]) end
end

---@param canvas Picture
---@param geometry Geometry
function draw_land.names(canvas, geometry)
  for _, place in ipairs(provinces.places) do
    local at, coast = geometry.units[place], place:match("/(%a+)")
    if coast then
      canvas:text(at[1], at[2], coast, { ink = "accent" })
    else
      canvas:text(at[1], at[2] - NAME_RISE, place, { ink = country_of(place) == "sea" and "accent" or "text" })
    end
  end
end

---A province with two coasts has a spot of its own, and over that one for each coast.
---@param canvas Picture
---@param geometry Geometry
---@param with_coasts boolean
function draw_land.spots(canvas, geometry, with_coasts)
  local at = geometry.units
  for _, id in ipairs(provinces.ids) do
    local outline, coasts = geometry.outlines[id], with_coasts and provinces.at[id].coasts or {}
    canvas:spot(outline, id)
    for i, coast in ipairs(coasts) do
      local part = map.nearer_part(outline, at[coast], at[coasts[3 - i]])
      -- Where units are built, a part is left to tap for an army.
      canvas:spot(provinces.at[id].home and map.nearer_part(part, at[coast], at[id]) or part, coast)
    end
  end
end

return draw_land
