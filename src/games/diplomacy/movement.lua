-- Carries out the orders of a phase of moves, and of the retreats that follow it.
local adjudicate = require "adjudicator"
local board = require "board"
local provinces = require "provinces"

local movement = {}

local ACTION_NAMES = {
  hold = "hold", move = "move", move_by_convoy = "move", support_hold = "support",
  support_move = "support", convoy = "convoy", retreat = "retreat", disband = "disband",
}

---@param facts table<string, string> the units that take orders
---@param orders Order[]
---@param default string what a unit does without one
---@return Action[]
local function actions_of(facts, orders, default)
  local given, content = {}, {}
  for _, order in ipairs(orders) do
    if order.unit then given[order.unit] = order end
    if order.name == "others" then content[order.seat] = true end
  end
  local actions = board.list(facts) --[=[@as Action[]]=]
  for _, action in ipairs(actions) do
    local order = given[action.province]
    if order then
      action.name, action.from, action.to = ACTION_NAMES[order.name], order.from, order.to
      action.by_convoy = order.name == "move_by_convoy"
    else
      action.name, action.result = default, content[action.seat] and "ok" or "unordered"
    end
  end
  return actions
end

---@param state Position
---@param orders Order[]
---@return Action[]
function movement.move(state, orders)
  local actions = actions_of(state.unit, orders, "hold")
  local contested = adjudicate(actions)
  state.unit, state.dislodged, state.attacker, state.standoff = {}, {}, {}, {}
  for _, action in ipairs(actions) do
    local moved = action.name == "move" and action.result == "ok"
    local place = moved and action.to or action.place
    local facts = action.dislodged_by and state.dislodged or state.unit
    facts[provinces.of[place]] = board.fact(action.seat, action.kind, place)
    if moved and not action.by_convoy and action.occupant and action.occupant.dislodged_by then
      state.attacker[action.target] = action.province
    end
  end
  for _, id in ipairs(contested) do state.standoff[id] = not state.unit[id] or nil end
  for _, action in ipairs(actions) do
    if action.dislodged_by and #board.retreats(state, action.province) == 0 then
      action.destroyed = true
      state.dislodged[action.province], state.attacker[action.province] = nil, nil
    end
  end
  if next(state.dislodged) == nil then state.standoff = {} end
  return actions
end

---@param state Position
---@param orders Order[]
---@return Action[]
function movement.retreat(state, orders)
  local actions, arrivals = actions_of(state.dislodged, orders, "disband"), {}
  for _, action in ipairs(actions) do
    action.target = provinces.of[action.to]
    if action.target then arrivals[action.target] = (arrivals[action.target] or 0) + 1 end
  end
  for _, action in ipairs(actions) do
    if not action.target then
      action.result = action.result or "ok"
    elseif arrivals[action.target] > 1 then
      action.result, action.destroyed = "bounced", true
    else
      action.result = "ok"
      state.unit[action.target] = board.fact(action.seat, action.kind, action.to)
    end
  end
  state.dislodged, state.attacker, state.standoff = {}, {}, {}
  return actions
end

return movement
