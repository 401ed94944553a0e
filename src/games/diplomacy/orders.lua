-- Declares the orders. The host reads, checks and offers them from these patterns.
local board = require "board"
local choices = require "choices"
local names = require "names"
local provinces = require "provinces"
local tidying = require "tidying"

local KINDS, POWERS, SEAS = { "A", "F" }, {}, {}
for seat, power in ipairs(provinces.powers) do POWERS[seat] = power:lower() end
for _, id in ipairs(provinces.ids) do
  if provinces.at[id].terrain == "sea" then SEAS[#SEAS + 1] = id end
end

---@param stages string
---@return fun(view: Position): boolean
local function during(stages)
  return function(view) return stages:find(board.stage(view), 1, true) ~= nil end
end

---@param view Position
---@param province string
---@return Kind
local function kind_in(view, province)
  return (board.stage(view) == "retreats" and view.dislodged or view.unit)[province]:sub(3, 3)
end

---@param kind Kind
---@param place string
---@return table?
local function why_coast_is_needed(kind, place)
  local coasts = kind == "F" and provinces.at[place] and provinces.at[place].coasts
  return coasts and text("{place} has two coasts. Say which one the fleet is to be on: {one} or {other}.",
    { place = text(names[place]), one = spelt(coasts[1]), other = spelt(coasts[2]) }) or nil
end

---@param view Position
---@param order Order
---@return table?
local function check_coast(view, order)
  return why_coast_is_needed(kind_in(view, order.unit), order.to)
end

---Adds what all orders to a unit on the board have in common.
---@param stages string
---@param declared table
---@return table
local function for_unit(stages, declared)
  declared.when, declared.slot, declared.tidy = during(stages), "UNIT", tidying.unit_order
  declared.unit = declared.unit or choices.own_units
  declared.kind = function(view, order) return { kind_in(view, order.unit) } end
  declared.other = declared.from and function(view, order) return { kind_in(view, order.from) } end
  return declared
end

local UNIT, OTHER = "[the] [KIND] [in] UNIT [coast]", "[the] [POWER] [OTHER] [in] FROM"
-- START cannot be a coast, or the support "spa s mar" would be a move from Spain's south coast.
local BARE_MOVE = "[KIND] START [coast] TO"

local list = {
  for_unit("moves", {
    UNIT .. " H", also = { UNIT .. " - H", "H " .. UNIT },
    name = "hold", label = "Hold",
  }),
  for_unit("moves", {
    UNIT .. " - [the] TO",
    also = { BARE_MOVE, "move " .. UNIT .. " - [the] TO", "move [the] [KIND] - [the] TO from UNIT" },
    name = "move", label = "Move", direct = true, to = choices.moves, check = check_coast,
  }),
  for_unit("moves", {
    UNIT .. " - [the] TO via convoy",
    -- A route can be named, as some judges demand, but any chain of fleets will serve.
    also = {
      UNIT .. " - [the] TO via [SEA] [SEA] [SEA]", UNIT .. " - [the] TO C", "C " .. UNIT .. " - [the] TO",
      UNIT .. " - SEA [-] [SEA] [-] [SEA] [-] [SEA] - [the] TO",
    },
    name = "move_by_convoy", label = "Move by convoy", to = choices.moves_by_convoy,
  }),
  for_unit("moves", {
    UNIT .. " S [OTHER] FROM",
    also = { UNIT .. " S " .. OTHER .. " [H]", "S " .. OTHER .. " [H] with " .. UNIT },
    name = "support_hold", label = "Support a unit in place", from = choices.holds_to_support,
  }),
  for_unit("moves", {
    UNIT .. " S [OTHER] FROM - [the] TO",
    also = {
      UNIT .. " S " .. OTHER .. " [-] [the] TO [via] [convoy]", "S " .. OTHER .. " - [the] TO with " .. UNIT,
    },
    name = "support_move", label = "Support a move",
    from = choices.units_to_support, to = choices.moves_to_support,
  }),
  for_unit("moves", {
    UNIT .. " C [OTHER] FROM - [the] TO",
    also = { UNIT .. " C " .. OTHER .. " [-] [the] TO", "C " .. OTHER .. " - [the] TO with " .. UNIT .. " [KIND]" },
    name = "convoy", label = "Convoy an army",
    unit = choices.fleets_at_sea, from = choices.armies_to_convoy, to = choices.convoy_landings,
  }),
  {
    "[all] others hold", name = "others", label = "Hold with all other units", when = during("moves"),
  },
  { "[the] all hold", name = "others", afresh = true, unlisted = true, when = during("moves") },
  for_unit("retreats", {
    UNIT .. " - [the] TO",
    also = { BARE_MOVE, UNIT .. " retreat [-] [the] TO", "retreat " .. UNIT .. " [-] [the] TO" },
    name = "retreat", label = "Retreat", direct = true,
    unit = choices.dislodged_units, to = choices.retreats, check = check_coast,
  }),
  for_unit("retreats builds", {
    "disband " .. UNIT, also = { UNIT .. " disband" },
    label = "Give up a unit", unit = choices.units_to_disband,
  }),
  {
    "build [KIND] [in] UNIT", also = { "build UNIT KIND", UNIT .. " build", "KIND [in] UNIT" },
    label = "Add a unit", direct = true, when = during("builds"), tidy = tidying.build,
    slot = function(order) return provinces.of[order.unit] end,
    unit = choices.build_sites, kind = choices.kinds_to_build,
    check = function(_, order) return why_coast_is_needed(order.kind, order.unit) end,
  },
  {
    "waive", also = { "waive [the] build", "no [more] build" }, label = "No more builds",
    when = function(view) return board.stage(view) == "builds" and board.adjustment(view, view.seat) > 0 end,
  },
  {
    "cancel UNIT", also = { "cancel [build] [disband] " .. UNIT },
    label = "Take back an order", slot = "UNIT", clears = true,
    tidy = tidying.cancel, unit = choices.orderable,
  },
  { "draw", label = "Vote for a draw, in secret", when = during("moves") },
  {
    "cancel draw", also = { "no draw", "draw no" }, name = "no_draw",
    label = "Take back your vote for a draw", slot = "draw", clears = true, when = during("moves"),
  },
}

---@param sheet Order[]
---@return integer to_units, boolean leaves_the_rest
local function count(sheet)
  local to_units, leaves_the_rest = 0, false
  for _, order in ipairs(sheet) do
    to_units = to_units + (order.unit and 1 or 0)
    leaves_the_rest = leaves_the_rest or order.name == "others" or order.name == "waive"
  end
  return to_units, leaves_the_rest
end

---@param view Position
---@param sheet Order[]
---@return table?
local function check_sheet(view, sheet)
  if board.stage(view) ~= "builds" then return nil end
  local due = board.adjustment(view, view.seat)
  if count(sheet) <= math.abs(due) then return nil end
  local values = { n = math.abs(due), cancel = spelt("cancel " .. provinces.of[sheet[1].unit or sheet[2].unit]) }
  if due > 0 then
    return text("That makes too many builds: you have {n}. To take back an earlier one, send “{cancel}”.", values)
  end
  return text("That makes too many disbands: you owe {n}. To take back an earlier one, send “{cancel}”.", values)
end

---@param view Position
---@return boolean
local function complete(view)
  local stage, to_units, leaves_the_rest = board.stage(view), count(view.sheet)
  local due = stage == "builds" and math.abs(board.adjustment(view, view.seat))
    or #board.list(stage == "moves" and view.unit or view.dislodged, view.seat)
  return leaves_the_rest or to_units >= due
end

return {
  blanks = {
    KIND = KINDS, OTHER = KINDS, POWER = POWERS, SEA = SEAS, START = provinces.ids,
    UNIT = provinces.places, FROM = provinces.places, TO = provinces.places,
  },
  list = list,
  check_sheet = check_sheet,
  complete = complete,
}
