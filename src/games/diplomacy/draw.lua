-- The picture: the map with the position, and on it the last orders or the reader's next ones.

local board = require "board"
local draw_key = require "draw_key"
local draw_land = require "draw_land"
local draw_orders = require "draw_orders"
local figures = require "figures"
local map = require "map"
local phases = require "phases"
local provinces = require "provinces"
local record = require "record"
local sheet = require "sheet"

local PHONE_WIDTH = 640

---@param canvas Picture
---@param geometry Geometry
---@param view Position
local function draw_units(canvas, geometry, view)
  for _, unit in pairs(board.units(view.unit)) do
    figures.unit(canvas, geometry.units[unit.place], unit.kind, unit.seat)
  end
  for _, unit in pairs(board.units(view.dislodged)) do
    figures.dislodged(canvas, draw_orders.aside(geometry.units[unit.place]), unit.kind, unit.seat)
  end
end

---Rings the unit whose order is being clicked, and the one that it is to support or convoy.
---@param canvas Picture
---@param geometry Geometry
---@param view Position
local function draw_draft(canvas, geometry, view)
  local draft, units = view.draft or {}, sheet.units(view)
  local unit, helped = units[draft.unit], units[draft.from]
  local at = geometry.units[unit and unit.place or draft.unit]
  if at then figures.ring(canvas, view.phase:find("retreats") and draw_orders.aside(at) or at, "warning") end
  if helped then figures.ring(canvas, geometry.units[helped.place], "good", true) end
end

---Of the units that the reader can order, the one that is nearest to the others.
---@param geometry Geometry
---@param view Position
---@return Path
local function focus_of(geometry, view)
  local points = {}
  for _, unit in pairs(sheet.units(view)) do
    if unit.seat == view.seat then points[#points + 1] = geometry.units[unit.place] end
  end

  local best, least = geometry.units[view.seat and provinces.homes[view.seat][1] or "mun"], math.huge
  for _, point in ipairs(points) do
    local spread = 0
    for _, other in ipairs(points) do
      spread = spread + (point[1] - other[1]) ^ 2 + (point[2] - other[2]) ^ 2
    end
    if spread < least then best, least = point, spread end
  end
  return best
end

---The last orders give way to the reader's own, since two sets of arrows could not be told apart.
---@param view Position
---@return Report[]
local function phases_to_show(view)
  local standing = sheet.entries(view)
  if not standing[1] and not (view.draft and view.draft.unit) then return record.read(view) end
  return { { phase = view.phase, year = view.year, orders = standing } }
end

---@param view Position
---@return Picture
return function(view)
  local geometry, scenes = map.geometry(), {}
  local canvas = picture(phases.title(view.phase, view.year), map.width, map.height + draw_key.height)
  local focus = focus_of(geometry, view)

  for i, phase in ipairs(phases_to_show(view)) do
    scenes[i] = draw_orders.scene(canvas, geometry, view, phase)
  end
  canvas:map(0, map.height, map.cell, focus[1], focus[2])
  draw_land.ground(canvas, geometry, view.centre)
  for _, scene in ipairs(scenes) do draw_orders.beneath_units(scene) end
  draw_land.names(canvas, geometry)
  draw_units(canvas, geometry, view)
  for _, scene in ipairs(scenes) do draw_orders.over_units(scene) end
  draw_draft(canvas, geometry, view)
  -- A support that names no coast serves a move to either.
  draw_land.spots(canvas, geometry, not (view.draft and view.draft.from))
  draw_key.draw(canvas, view, (map.width - PHONE_WIDTH) / 2, map.height)
  return canvas
end
