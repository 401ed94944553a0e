-- What each blank of an order can be, and the words that refuse anything else. An order is taken
-- if it could work, given the right orders from the other units on the board.
local board = require "board"
local convoys = require "convoys"
local names = require "names"
local provinces = require "provinces"

local choices = {}

---@param view Position
---@param province string
---@return Unit
local function unit_at(view, province)
  return (assert(board.unit(province, view.unit[province])))
end

---@param units Unit[]
---@return string[]
local function provinces_of(units)
  local list = {}
  for index, unit in ipairs(units) do list[index] = unit.province end
  return list
end

---@param set table<string, true>
---@return string[]
local function sorted(set)
  local list = {}
  for id in pairs(set) do list[#list + 1] = id end
  return list
end

---@param order Order
---@return table values for a refusal
local function places_in(order)
  return { unit = text(names[order.unit]), from = order.from and text(names[order.from]) }
end

---@param view Position
---@param unit Unit
---@param busy string? a fleet that cannot convoy
---@return table<string, true>
local function landings(view, unit, busy)
  if unit.kind == "F" then return {} end
  return (convoys.landings(unit.province, function(sea) return sea ~= busy and view.unit[sea] end))
end

---A province is added beside its coasts when both are there, so that it can be refused for want of
---a coast and not as out of reach.
---@param places table<string, true>
---@param steps string[]
---@return table<string, true> places
local function with_steps(places, steps)
  for index, place in ipairs(steps) do
    local id = provinces.of[place]
    places[place] = true
    if id == provinces.of[steps[index - 1]] then places[id] = true end
  end
  return places
end

---@param view Position
---@param province string
---@param wanted fun(id: string, fact: string): boolean?
---@return string[] provinces of the other units that are wanted
local function other_units(view, province, wanted)
  local list = {}
  for _, id in ipairs(provinces.ids) do
    local fact = view.unit[id]
    if fact and id ~= province and wanted(id, fact) then list[#list + 1] = id end
  end
  return list
end

---@param view Position
---@return string[], table
function choices.own_units(view)
  local list = provinces_of(board.list(view.unit, view.seat))
  if #list == 0 then return list, text("You have no units on the board.") end
  return list, text("You have no unit in {given}. Your units are in: {choices}.")
end

---@param view Position
---@param order Order
---@return string[], table
function choices.moves(view, order)
  local unit = unit_at(view, order.unit)
  local list = sorted(with_steps(landings(view, unit), provinces.steps[unit.kind][unit.place]))
  local values = places_in(order)
  if unit.kind == "F" then
    values.unit = text(names[unit.place])
    return list, text("The fleet in {unit} cannot move to {given}. It can move to: {choices}.", values)
  end
  return list, text(
    "The army in {unit} cannot reach {given}, by land or by the fleets now at sea. It can move to: {choices}.",
    values)
end

---@param view Position
---@param order Order
---@return string[], table
function choices.moves_by_convoy(view, order)
  local list, values = sorted(landings(view, unit_at(view, order.unit))), places_in(order)
  if #list == 0 then
    return list, text(
      "The unit in {unit} cannot be convoyed. That takes an army on a coast, and a fleet in a sea beside it.",
      values)
  end
  return list, text(
    "The fleets now at sea cannot carry the army in {unit} to {given}. They can carry it to: {choices}.",
    values)
end

---@param view Position
---@param order Order
---@return string[], table
function choices.holds_to_support(view, order)
  local unit = unit_at(view, order.unit)
  local near = provinces.reaches[unit.kind][unit.place]
  local list = other_units(view, order.unit, function(id) return near[id] end)
  if #list == 0 then
    return list, text(
      "The unit in {unit} can support only where it could move, and no unit stands there. To \z
      support a move, name both its ends.",
      places_in(order))
  end
  return list, text(
    "The unit in {unit} can support only another unit that stands where it could move, so not \z
    {given}. It can support: {choices}.",
    places_in(order))
end

---@param view Position
---@param order Order
---@return string[], table
function choices.units_to_support(view, order)
  return other_units(view, order.unit, function() return true end),
    text("There is no other unit in {given} to support.")
end

---@param view Position
---@param order Order
---@return string[], table
function choices.moves_to_support(view, order)
  local unit, other = unit_at(view, order.unit), unit_at(view, order.from)
  local near, its_near = provinces.reaches[unit.kind][unit.place], provinces.reaches[other.kind][other.place]
  local shores, shared = landings(view, other, order.unit), {}
  for _, id in ipairs(provinces.at[order.unit].neighbours) do
    if near[id] and (its_near[id] or shores[id]) then
      shared[#shared + 1] = id
      -- A coast is worth naming only where the fleet has a choice of two.
      local coasts = provinces.at[id].coasts
      if coasts and its_near[coasts[1]] and its_near[coasts[2]] then table.move(coasts, 1, 2, #shared + 1, shared) end
    end
  end
  if #shared == 0 then
    return shared, text(
      "The unit in {unit} cannot support any move from {from}, since there is no province that both units can reach.",
      places_in(order))
  end
  return shared, text(
    "The unit in {unit} cannot support a move from {from} to {given}, since both units must be able \z
    to go there. Both can reach: {choices}.",
    places_in(order))
end

---@param view Position
---@return string[], table
function choices.fleets_at_sea(view)
  local list = {}
  for _, unit in ipairs(board.list(view.unit, view.seat)) do
    if provinces.at[unit.province].terrain == "sea" then list[#list + 1] = unit.province end
  end
  if #list == 0 then return list, text("Only a fleet at sea can convoy, and you have none.") end
  return list, text("Only a fleet of yours at sea can convoy, so not {given}. Yours are in: {choices}.")
end

---@param view Position
---@param order Order
---@return string[], table
function choices.armies_to_convoy(view, order)
  return other_units(view, order.unit, function(id, fact)
    return provinces.at[id].terrain == "coast" and fact:sub(3, 3) == "A"
  end), text("Only an army on a coast can be convoyed, and there is none in {given}.")
end

---@param view Position
---@param order Order
---@return string[], table
function choices.convoy_landings(view, order)
  local list =
    sorted(convoys.landings_through(order.from, order.unit, function(sea) return view.unit[sea] end))
  if #list == 0 then
    return list, text("No chain of fleets at sea joins {from} to the fleet in {unit}.", places_in(order))
  end
  return list, text(
    "The fleet in {unit} cannot help to carry the army in {from} to {given}. It can help to carry it to: {choices}.",
    places_in(order))
end

---@param view Position
---@return string[], table
function choices.dislodged_units(view)
  return provinces_of(board.list(view.dislodged, view.seat)),
    text("Only dislodged units take orders now, and you have none in {given}. Yours are in: {choices}.")
end

---@param view Position
---@param order Order
---@return string[], table
function choices.retreats(view, order)
  local places = with_steps({}, board.retreats(view, order.unit))
  if next(places) == nil then
    return {}, text("The unit in {unit} has nowhere to retreat to, and must disband.", places_in(order))
  end
  return sorted(places), text(
    "The unit in {unit} cannot retreat to {given}. A retreat goes to an empty neighbour, but not \z
    where the attacker came from or where there was a standoff. It can retreat to: {choices}.",
    places_in(order))
end

---@param view Position
---@return string[], table
function choices.build_sites(view)
  local places = {}
  if board.adjustment(view, view.seat) <= 0 then return places, text("You have no builds this winter.") end
  for _, id in ipairs(board.build_sites(view, view.seat)) do
    places[#places + 1] = id
    for _, coast in ipairs(provinces.at[id].coasts or {}) do places[#places + 1] = coast end
  end
  return places, text(
    "You cannot build in {given}. A build needs a home centre that you own and that is empty: {choices}.")
end

---@param _ Position
---@param order Order
---@return string[], table
function choices.kinds_to_build(_, order)
  local province = provinces.at[order.unit]
  return not province and { "F" } or province.terrain == "coast" and { "A", "F" } or { "A" },
    text("{unit} has no coast, so only an army can be built there.", places_in(order))
end

---@param view Position
---@return string[], table
function choices.units_to_disband(view)
  if board.stage(view) == "retreats" then return choices.dislodged_units(view) end
  if board.adjustment(view, view.seat) < 0 then return choices.own_units(view) end
  return {}, text("You have a centre for every unit, so none can be disbanded.")
end

---@param view Position
---@return string[], table
function choices.orderable(view)
  local stage = board.stage(view)
  if stage == "retreats" then return choices.dislodged_units(view) end
  if stage == "moves" or board.adjustment(view, view.seat) < 0 then return choices.own_units(view) end
  return board.build_sites(view, view.seat), text("You have given no order for {given}.")
end

return choices
