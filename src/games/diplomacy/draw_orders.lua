-- Draws orders on the map: those that were carried out, and those that a player has standing.

local board = require "board"
local figures = require "figures"
local map = require "map"
local provinces = require "provinces"

local FAILURES = { bounced = true, cut = true, void = true, ["no-convoy"] = true }
-- From the middle of a unit to just outside it.
local UNIT_REACH = 19

local draw_orders = {}

---Where a dislodged unit is drawn, beside the one that took its place.
---@param at Path
---@return Path
function draw_orders.aside(at)
  return { at[1] + 24, at[2] + 19 }
end

---The point that lies a share of the way along, less a gap.
---@param from Path
---@param to Path
---@param share number
---@param gap number?
---@return Path
local function along(from, to, share, gap)
  local across, down = to[1] - from[1], to[2] - from[2]
  share = share - (gap or 0) / math.max(math.sqrt(across ^ 2 + down ^ 2), 1)
  return { from[1] + across * share, from[2] + down * share }
end

---The shortest chain of the fleets that were ordered to carry this army, or none.
---@param move Deed
---@param orders Deed[]
---@return string[]
local function convoy_route(move, orders)
  local carriers, routes = {}, { { move.unit } }
  for _, order in ipairs(orders) do
    if order.name == "convoy" and order.from == move.unit and order.to == move.to then
      carriers[order.unit] = true
    end
  end
  for _, route in ipairs(routes) do
    local last = route[#route]
    if #route > 1 and provinces.reaches.F[last][move.to] then return { table.unpack(route, 2) } end
    for _, sea in ipairs(provinces.at[provinces.of[last]].seas) do
      if carriers[sea] then
        carriers[sea] = nil
        routes[#routes + 1] = { table.unpack(route) }
        table.insert(routes[#routes], sea)
      end
    end
  end
  return {}
end

---One phase's orders, and what is needed to draw them.
---@class Scene
---@field canvas Picture
---@field geometry Geometry
---@field at table<string, Path> where each place's unit stands
---@field standing table<string, Path> where the unit in each province stood, on whichever coast
---@field orders Deed[]
---@field is_retreat boolean
---@field ink string of moves and holds

---Where the unit that has an order is drawn.
---@param scene Scene
---@param order Deed
---@return Path
local function origin(scene, order)
  local at = scene.at[order.unit]
  return (scene.is_retreat or order.dislodged_by) and draw_orders.aside(at) or at
end

---@param scene Scene
---@param move Deed
---@return Path[] stops from the unit to its goal
local function stops_of(scene, move)
  local stops = { origin(scene, move) }
  if move.by_convoy or not provinces.reaches[move.kind][move.unit][move.to] then
    for _, sea in ipairs(convoy_route(move, scene.orders)) do stops[#stops + 1] = scene.at[sea] end
  end
  if not stops[2] then stops[2] = map.bend(scene.geometry, move.unit, move.to) end
  stops[#stops + 1] = scene.at[move.to]
  return stops
end

---@type table<string, fun(scene: Scene, order: Deed)> what goes beneath the units
local LINES = {}

function LINES.move(scene, order)
  local ink = FAILURES[order.result] and "danger" or scene.is_retreat and "warning" or scene.ink
  local stops = stops_of(scene, order)
  local from, to = stops[#stops - 1], stops[#stops]
  for i = 2, #stops - 1 do
    local leg = { stops[i - 1][1], stops[i - 1][2], stops[i][1], stops[i][2] }
    scene.canvas:line(leg, { stroke = ink, width = 3.5, dashed = scene.is_retreat })
  end
  figures.arrow(scene.canvas, from, along(from, to, 1, UNIT_REACH), ink, scene.is_retreat)
end

LINES.retreat = LINES.move

---Where a support's line ends: on the move's arrow, or beside the unit that is to hold.
---@param scene Scene
---@param order Deed
---@return Path
local function end_of_support(scene, order)
  local helped = scene.standing[order.from] or scene.at[order.from]
  if not order.to then return along(origin(scene, order), helped, 1, UNIT_REACH + 4) end
  for _, move in ipairs(scene.orders) do
    if move.name == "move" and provinces.of[move.unit] == order.from
      and provinces.of[move.to] == provinces.of[order.to] then
      local stops = stops_of(scene, move)
      return along(stops[#stops - 1], stops[#stops], 1, UNIT_REACH + 20)
    end
  end
  return along(helped, scene.at[order.to], 1, UNIT_REACH + 20)
end

function LINES.support(scene, order)
  local ink = FAILURES[order.result] and "danger" or "good"
  figures.support(scene.canvas, origin(scene, order), end_of_support(scene, order), ink)
end

function LINES.convoy(scene, order)
  figures.wave(scene.canvas, origin(scene, order), FAILURES[order.result] and "danger" or scene.ink)
end

function LINES.hold(scene, order)
  if not order.result then figures.ring(scene.canvas, origin(scene, order), scene.ink) end
end

---Where the cross goes on an order that failed.
---@param scene Scene
---@param order Deed
---@return Path
local function point_of_failure(scene, order)
  local at = origin(scene, order)
  if order.name == "support" then return along(at, end_of_support(scene, order), 0.5, -8) end
  if order.name == "convoy" then return { at[1], at[2] + 23 } end
  local stops = stops_of(scene, order)
  return along(stops[#stops - 1], stops[#stops], 0.5, 6)
end

---Draws what goes over the units.
---@param scene Scene
---@param order Deed
local function draw_signs(scene, order)
  local canvas, at = scene.canvas, origin(scene, order)
  if FAILURES[order.result] then figures.cross(canvas, point_of_failure(scene, order), 5) end
  if order.name == "build" then
    if not order.result then figures.unit(canvas, at, order.kind, order.seat) end
    figures.built(canvas, at)
  elseif order.name == "disband" or order.destroyed then
    if order.result then figures.unit(canvas, at, order.kind, order.seat, 0.75) end
    figures.cross(canvas, at, 11)
  end
end

---@param canvas Picture
---@param geometry Geometry
---@param view Position
---@param phase Report whose orders have no result if they are still to be carried out
---@return Scene
function draw_orders.scene(canvas, geometry, view, phase)
  local standing = {}
  for id, unit in pairs(board.units(view.unit)) do standing[id] = geometry.units[unit.place] end
  for _, order in ipairs(phase.orders) do
    standing[provinces.of[order.unit]] = geometry.units[order.unit]
  end
  return {
    canvas = canvas,
    geometry = geometry,
    at = geometry.units,
    standing = standing,
    orders = phase.orders,
    is_retreat = phase.phase:find("retreats") ~= nil,
    ink = phase.orders[1] and phase.orders[1].result and "text" or "accent",
  }
end

---@param scene Scene
function draw_orders.beneath_units(scene)
  for _, order in ipairs(scene.orders) do
    if LINES[order.name] then LINES[order.name](scene, order) end
  end
end

---@param scene Scene
function draw_orders.over_units(scene)
  for _, order in ipairs(scene.orders) do draw_signs(scene, order) end
end

return draw_orders
