-- How the bot sees the board: what each province is worth, and the odds of getting or keeping it.
local board = require "board"
local provinces = require "provinces"
local record = require "record"

---@class Outlook
---@field seat integer
---@field units table<string, Unit>
---@field mine Unit[]
---@field foes table<string, integer> the most units of any one other power that can enter a province
---@field guards table<string, integer> how many of those belong to the power that occupies it
---@field repulsed table<string, integer> the strength with which we last failed to enter a province
---@field prize table<string, number> what it is worth to stand in another's centre after this phase
---@field stake table<string, number> what it would cost to let an enemy into one of our own
---@field pull table<Kind, table<string, number>> how near a place is to what is worth having

local outlook = {}

local NEUTRAL, ENEMY, OWN = 11, 9, 11
local SPRING_SHARE = 0.5 -- centres change hands only in the fall
local PULL_STEPS, PULL_KEPT, PULL_FROM_OTHERS, PULL_OVER_WATER = 7, 0.6, 0.04, 0.6
local DANGEROUS_LEAD = 12

---@param seen Outlook
---@param view Position
local function count_foes(seen, view)
  local counts = { {}, {}, {}, {}, {}, {}, {} }
  for _, unit in ipairs(board.list(view.unit)) do
    seen.units[unit.province] = unit
    if unit.seat == seen.seat then table.insert(seen.mine, unit) end
    local count, last = counts[unit.seat], nil
    for _, place in ipairs(unit.seat ~= seen.seat and provinces.steps[unit.kind][unit.place] or {}) do
      local id = provinces.of[place]
      if id ~= last then count[id], last = (count[id] or 0) + 1, id end
      seen.foes[id] = math.max(seen.foes[id] or 0, count[id])
    end
  end
  for _, id in ipairs(provinces.ids) do
    seen.guards[id] = seen.units[id] and counts[seen.units[id].seat][id]
  end
end

---@param seen Outlook
---@param view Position
---@return table<string, number> wants how much each centre draws our units
local function weigh_centres(seen, view)
  local wants, sizes = {}, board.centre_counts(view)
  local share = view.phase:find("spring") and SPRING_SHARE or 1
  for _, id in ipairs(provinces.centres) do
    local owner = view.centre[id]
    if owner ~= seen.seat then
      local worth = not owner and NEUTRAL or ENEMY * (sizes[owner] >= DANGEROUS_LEAD and 1.3 or 1)
      worth = worth * (provinces.at[id].home == seen.seat and 1.4 or 1) * (0.9 + 0.2 * math.random())
      local holder = seen.units[id]
      seen.prize[id] = worth * share
      wants[id] = worth * (not holder and 1 or holder.seat == seen.seat and 0.5 or 0.7)
    elseif seen.foes[id] then
      local holder = seen.units[id]
      seen.stake[id] = OWN * share
      wants[id] = OWN * math.min(0.25 * seen.foes[id], 0.8) * (holder and 0.7 or 1)
    end
    if owner == seen.seat and seen.units[id] and seen.units[id].seat ~= owner then
      seen.prize[id], seen.stake[id], wants[id] = 1.2 * OWN * share, nil, OWN
    end
  end
  return wants
end

---Lets the wants spread, weaker at each step. An army feels them across water too, which brings it
---to a shore where it can be picked up.
---@param kind Kind
---@param wants table<string, number>
---@return table<string, number>
local function spread(kind, wants)
  local pull, places = {}, kind == "A" and provinces.ids or provinces.places
  for _, place in ipairs(places) do pull[place] = 0 end
  for _ = 1, PULL_STEPS do
    local before = pull
    pull = {}
    for _, place in ipairs(places) do
      local province = provinces.at[provinces.of[place]]
      local best, sum = 0, 0
      local steps = kind == "A" and province.neighbours or provinces.steps.F[place] or {}
      for index = 1, #steps do
        local near = before[steps[index]]
        sum = sum + near
        if near > best then best = near end
      end
      local felt = PULL_KEPT * best + PULL_FROM_OTHERS * (sum - best)
      if kind == "A" and province.terrain == "sea" then felt = felt * PULL_OVER_WATER end
      pull[place] = math.max(felt, wants[provinces.of[place]] or 0)
    end
  end
  return pull
end

---@param view Position
---@return table<string, integer>
local function last_repulses(view)
  local report, strengths, repulsed = record.read(view)[1], {}, {}
  for _, deed in ipairs(report and report.orders or {}) do
    local id = deed.seat == view.seat and deed.name ~= "convoy" and provinces.of[deed.to]
    if id then
      strengths[id] = (strengths[id] or 0) + 1
      if repulsed[id] or deed.result == "bounced" then repulsed[id] = strengths[id] end
    end
  end
  return repulsed
end

---@param view Position
---@return Outlook
function outlook.of(view)
  local seen = {
    seat = view.seat, repulsed = last_repulses(view),
    mine = {}, units = {}, foes = {}, guards = {}, prize = {}, stake = {},
  }
  count_foes(seen, view)
  local wants = weigh_centres(seen, view)
  seen.pull = { A = spread("A", wants), F = spread("F", wants) }
  return seen
end

---The chance that fewer than `limit` of some units join in, if each does with the same chance.
---@param limit integer
---@param units integer
---@param chance number
---@return number
local function fewer_than(limit, units, chance)
  local term, sum = 1.0, 0.0
  for _ = 1, units do term = term * (1 - chance) end
  for joined = 0, math.min(limit - 1, units) do
    sum = sum + term
    term = term * (units - joined) / (joined + 1) * chance / (1 - chance)
  end
  return sum
end

---@param seen Outlook
---@param id string
---@param strength integer ours in the province, or 0
---@return number chance that no enemy gets in
function outlook.keeps(seen, id, strength)
  return fewer_than(strength + 1, seen.foes[id] or 0, provinces.at[id].centre and 0.5 or 0.3)
end

---@param seen Outlook
---@param id string
---@param strength integer
---@return number chance that our move gets in
function outlook.enters(seen, id, strength)
  local holder = seen.units[id]
  if not holder or holder.seat == seen.seat then return outlook.keeps(seen, id, strength - 1) end
  local leaves = provinces.at[id].centre and 0.15 or 0.35
  return leaves * outlook.keeps(seen, id, strength - 1)
    + (1 - leaves) * fewer_than(strength - 1, seen.guards[id] or 0, 0.4)
end

return outlook
