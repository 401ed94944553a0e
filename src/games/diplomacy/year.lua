-- The course of the game: its start, the phases of a year, and the three ways in which it ends.
local board = require "board"
local movement = require "movement"
local names = require "names"
local provinces = require "provinces"
local record = require "record"
local winter = require "winter"

local year = {}

---@param state Position
function year.start(state)
  state.phase, state.year = "spring moves", board.FIRST_YEAR
  for _, place in ipairs(provinces.places) do
    local id = provinces.of[place]
    local seat = provinces.at[id].home
    if seat and (place == id or provinces.first_fleets[place]) then
      state.centre[id] = seat
      state.unit[id] = board.fact(seat, provinces.first_fleets[place] and "F" or "A", place)
    end
  end
end

---Every survivor is awaited for moves, even with no unit, so that it can vote on a draw.
---@param view Position
---@return integer[]
function year.awaited(view)
  local stage = board.stage(view)
  if stage == "moves" then return board.survivors(view) end
  local seats = {}
  for seat in ipairs(provinces.powers) do
    local must_adjust = stage == "builds" and board.adjustment(view, seat) ~= 0
    if must_adjust or board.list(view.dislodged, seat)[1] then seats[#seats + 1] = seat end
  end
  return seats
end

---@param seat integer
---@return table
local function power(seat)
  return text(provinces.powers[seat])
end

---@param state Position
---@param orders Order[]
---@return boolean
local function all_vote_to_draw(state, orders)
  local votes = {}
  for _, order in ipairs(orders) do
    if order.name == "draw" then votes[order.seat] = true end
  end
  for _, seat in ipairs(board.survivors(state)) do
    if not votes[seat] then return false end
  end
  return true
end

---@param state Position
local function take_centres(state)
  state.quiet = (state.quiet or 0) + 1
  for seat in ipairs(provinces.powers) do
    local taken = {}
    for _, unit in ipairs(board.list(state.unit, seat)) do
      if provinces.at[unit.province].centre and state.centre[unit.province] ~= seat then
        state.centre[unit.province], state.quiet = seat, nil
        taken[#taken + 1] = text(names[unit.province])
      end
    end
    if #taken > 0 then
      tell("all", "{power} gains: {centres}.", { power = power(seat), centres = taken })
    end
  end
end

---@param state Position
---@return boolean ended
local function crown_leaders(state)
  local counts, leaders = board.centre_counts(state), {}
  local most, last = math.max(table.unpack(counts)), board.last_year(state)
  for seat, count in ipairs(counts) do
    if count == most then leaders[#leaders + 1] = seat end
  end
  if most >= board.CENTRES_TO_WIN then
    state.ending, state.winners = "victory", leaders
    tell("all", "{power} wins with {n} centres.", { power = power(leaders[1]), n = most })
  elseif last and state.year >= last then
    state.ending, state.winners = "last year", leaders
    tell("all", "The last year is over, and the most centres win.")
  end
  return state.winners ~= nil
end

---@param state Position
---@param orders Order[]
local function end_winter(state, orders)
  record.add(state, winter.adjust(state, orders))
  local was_out, out = {}, {}
  for _, seat in ipairs(state.out or {}) do was_out[seat] = true end
  for seat, centres in ipairs(board.centre_counts(state)) do
    if centres == 0 then
      out[#out + 1] = seat
      if not was_out[seat] then
        tell("all", "{power} has no centres left, and is out of the game.", { power = power(seat) })
      end
    end
  end
  state.phase, state.year, state.out = "spring moves", state.year + 1, out
end

---@param state Position
local function end_fall(state)
  take_centres(state)
  if crown_leaders(state) then return end
  state.phase = "winter builds"
  if not winter.has_choices(state) then end_winter(state, {}) end
end

---@param state Position
---@param orders Order[]
function year.resolve(state, orders)
  local season, stage = state.phase:match("(%a+) (%a+)")
  if stage == "builds" then return end_winter(state, orders) end
  if stage == "moves" and all_vote_to_draw(state, orders) then
    state.ending, state.winners = "draw", board.survivors(state)
    return tell("all", "All the surviving powers have voted for a draw.")
  end
  record.add(state, (stage == "moves" and movement.move or movement.retreat)(state, orders))
  if next(state.dislodged) then
    state.phase = season .. " retreats"
  elseif season == "spring" then
    state.phase = "fall moves"
  else
    end_fall(state)
  end
end

return year
