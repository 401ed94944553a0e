-- The position in words: enough to play from without the picture.

local board = require "board"
local phases = require "phases"
local names = require "names"
local provinces = require "provinces"
local results = require "results"

---@param seat integer
---@return Words
local function power(seat)
  return text(provinces.powers[seat])
end

---@param items string[]
---@return Words
local function listed(items)
  return items[1] and text("{plain}", { plain = table.concat(items, ", ") }) or text("none")
end

---@param facts table<string, string>
---@param seat integer
---@return string[]
local function units_of(facts, seat)
  local units = {}
  for i, unit in ipairs(board.list(facts, seat)) do units[i] = unit.kind .. " " .. unit.place end
  return units
end

---@param view Position
---@param seat integer? nil for the neutral ones
---@return string[]
local function centres_of(view, seat)
  local owned = {}
  for _, id in ipairs(provinces.centres) do
    if view.centre[id] == seat then owned[#owned + 1] = id end
  end
  return owned
end

---@param view Position
---@return Words
local function outcome(view)
  local values = { who = player(view.winners or {}) }
  if not view.winners or not view.winners[1] then return text("The game is over, with no winner.") end
  if view.winners[2] then return text("The game is a draw between {who}.", values) end
  return text("The winner is {who}.", values)
end

---@param view Position
---@return Words? task nothing if the reader has no orders to give
---@return Words? silence
local function duty(view)
  local stage, seat = board.stage(view), view.seat
  if stage == "moves" then
    local units = units_of(view.unit, seat)
    return units[1] and text("Give each of your units an order ({units}).", { units = listed(units) }),
      text("Any unit without an order holds.")
  elseif stage == "retreats" then
    local units = units_of(view.dislodged, seat)
    return units[1] and text("You must retreat or disband ({units}).", { units = listed(units) }),
      text("Any dislodged unit without an order is disbanded.")
  end

  local change = board.adjustment(view, seat)
  if change > 0 then
    local sites = listed(board.build_sites(view, seat))
    return text("You can build {n} units, in: {places}.", { n = change, places = sites }),
      text("Any build that you do not order is lost for this year.")
  end
  return change < 0 and text("You must disband {n} units.", { n = -change }) or nil,
    text("Unless you choose, the units farthest from home are disbanded.")
end

---Each of the reader's units with the places that it can reach, which is all of the map that
---someone who reads plain text needs for a move.
---@param view Position
---@return Section
local function own_units(view)
  local section = { text("Your units and the places next to them") }
  for _, unit in ipairs(board.list(view.unit, view.seat)) do
    local values = { unit = unit.kind .. " " .. unit.place, name = text(names[unit.province]) }
    section[#section + 1] = { text("{name}, {unit}", values), listed(provinces.steps[unit.kind][unit.place]) }
  end
  return section
end

---@param view Position
---@return Section
local function retreats(view)
  local section = { text("Dislodged units, and where they can go") }
  for _, unit in ipairs(board.list(view.dislodged)) do
    local values = { unit = unit.kind .. " " .. unit.place, name = power(unit.seat) }
    section[#section + 1] = { text("{name}, {unit}", values), listed(board.retreats(view, unit.province)) }
  end
  return section
end

---@param view Position
---@return Section
local function adjustments(view)
  local section = { text("This winter") }
  for seat in ipairs(provinces.powers) do
    local change = board.adjustment(view, seat)
    if change > 0 then
      section[#section + 1] = { power(seat), text("can build {n}", { n = change }) }
    elseif change < 0 then
      section[#section + 1] = { power(seat), text("must disband {n}", { n = -change }) }
    end
  end
  return section
end

---@param view Position
---@return Section units
---@return Section centres
local function holdings(view)
  local last_year = board.last_year(view)
  local goal = { n = board.CENTRES_TO_WIN, year = tostring(last_year) }
  local units = { text("Units") }
  local centres = {
    last_year and text("Supply centres ({n} win, or the most after {year})", goal)
      or text("Supply centres ({n} win)", goal),
  }

  ---@param owner Words
  ---@param owned string[]
  local function add_centres(owner, owned)
    if not owned[1] then return end
    centres[#centres + 1] = { owner, text("{n} centres: {places}", { n = #owned, places = listed(owned) }) }
  end

  for _, seat in ipairs(board.survivors(view)) do
    units[#units + 1] = { player(seat), listed(units_of(view.unit, seat)) }
    add_centres(power(seat), centres_of(view, seat))
  end
  add_centres(text("Neutral"), centres_of(view, nil))
  return units, centres
end

---@param view Position
---@return table
return function(view)
  local stage, position = board.stage(view), {}
  local briefing = { title = phases.title(view.phase, view.year), position = position }

  if stage == "over" then
    briefing.task = outcome(view)
  elseif view.seat then
    local task, silence = duty(view)
    if not task then
      task, silence = text("You have nothing to order in this phase."), text("Your units stay as they are.")
    end
    briefing.task = text("You play {power}. {task}", { power = power(view.seat), task = task })
    briefing.silence = silence
  end

  local present = stage == "retreats" and retreats(view) or stage == "builds" and adjustments(view)
    or stage == "moves" and view.seat and own_units(view) or {}
  if present[2] then position[1] = present end
  table.move({ holdings(view) }, 1, 2, #position + 1, position)
  briefing.past = results.sections(view)
  return briefing
end
