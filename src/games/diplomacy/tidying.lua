-- Mends an order that is poorly written but has only one meaning, as the rules require.
local board = require "board"
local provinces = require "provinces"

local tidying = {}

---A unit is known by its province, whatever coast or kind was typed. Players write "tyr" for both
---Tyrolia and the Tyrrhenian Sea.
---@param facts table<string, string>
---@param place string
---@param kind Kind?
---@param seat integer? whose it must be
---@return string province, Unit? unit
local function find_unit(facts, place, kind, seat)
  ---@param id string
  ---@return Unit?
  local function unit_in(id)
    local unit = board.unit(id, facts[id])
    return unit and unit.seat == (seat or unit.seat) and unit or nil
  end
  local id = provinces.of[place]
  if id == "tyr" and unit_in("tys") and (kind == "F" or not (kind or unit_in(id))) then id = "tys" end
  return id, unit_in(id)
end

---@param unit Unit
---@param place string
---@param is_support boolean
---@return string place where the fleet has just one coast to go to, a move has it and a support does not
local function destination(unit, place, is_support)
  if unit.kind == "A" then return provinces.of[place] end
  local near, coasts = provinces.reaches.F[unit.place], provinces.at[provinces.of[place]].coasts
  if place == "tyr" and near.tys then return "tys" end
  if not (coasts and near[place]) or near[coasts[1]] == near[coasts[2]] then return place end
  return is_support and provinces.of[place] or near[coasts[1]] and coasts[1] or coasts[2]
end

---@param view Position
---@param order Order
function tidying.unit_order(view, order)
  local facts = board.stage(view) == "retreats" and view.dislodged or view.unit
  local mover
  order.unit, mover = find_unit(facts, (assert(order.start or order.unit)), order.kind, view.seat)
  if order.from then order.from, mover = find_unit(facts, order.from, order.other) end
  if order.to and mover then order.to = destination(mover, order.to, order.from ~= nil) end
  order.kind, order.other = nil, nil
end

---@param _ Position
---@param order Order
function tidying.build(_, order)
  if order.kind == "A" then order.unit = provinces.of[order.unit] end
end

---@param view Position
---@param order Order
function tidying.cancel(view, order)
  if board.stage(view) ~= "builds" or board.adjustment(view, view.seat) < 0 then
    return tidying.unit_order(view, order)
  end
  order.unit = provinces.of[order.unit]
end

return tidying
