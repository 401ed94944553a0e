-- Plans the bot's moves. It takes the plan that gains most for each unit it ties up, then the best
-- of what remains, and so on. A plan is a move or a stand with its supports and convoy.
local convoys = require "convoys"
local outlook = require "bot_outlook"
local provinces = require "provinces"

---@class Plan
---@field unit Unit
---@field to string a place; the unit's own, for a stand
---@field target string its province
---@field fleets Unit[] those that convoy
---@field strength integer
---@field luck number so that the bot is not predictable

---@class Step a plan, or more supporters for one that is already taken
---@field plan Plan
---@field supporters Unit[]
---@field rate number

---@class Planning
---@field seen Outlook
---@field near table<string, Unit[]> our units that can support into each province
---@field stands table<Unit, Plan> each unit's plan to stay where it is
---@field plan_of table<Unit, Plan>
---@field plan_for table<string, Plan> by target
---@field helps table<Unit, Plan> what each supporter or convoying fleet serves

local POSITION_SHARE = 0.45 -- what the pull of a place counts for, beside a centre
local FLEET_COST = 0.2 -- a fleet at sea loses little by a turn of convoying
local SECOND_TRY = 0.35 -- what stopped a move last time is likely to be there again
local ISLAND_BONUS = 3
local ISLAND = { cly = true, edi = true, lon = true, lvp = true, wal = true, yor = true }
local MOST_SUPPORTERS = 3

---@param seen Outlook
---@param id string
---@param strength integer
---@return number
local function worth_of_standing(seen, id, strength)
  local keeps = outlook.keeps(seen, id, strength)
  return (seen.prize[id] or 0) * keeps + (seen.stake[id] or 0) * (keeps - outlook.keeps(seen, id, 0))
end

---@param planning Planning
---@param plan Plan
---@param strength integer
---@return number
local function worth(planning, plan, strength)
  local seen, unit, id = planning.seen, plan.unit, plan.target
  if id == unit.province then
    return worth_of_standing(seen, id, strength) + 0.5 * outlook.keeps(seen, id, strength) - 0.5
  end
  local chance, pull = outlook.enters(seen, id, strength), seen.pull[unit.kind]
  local ahead = planning.plan_of[seen.units[id]]
  if strength <= (seen.repulsed[id] or 0) then chance = chance * SECOND_TRY end
  if ahead then chance = chance * outlook.enters(seen, ahead.target, ahead.strength) end
  local gain = (seen.prize[id] or 0) + POSITION_SHARE * (pull[plan.to] - pull[unit.place])
  if seen.units[id] and not ahead then gain = gain + 1 end
  if #plan.fleets > 0 and ISLAND[unit.province] and not ISLAND[id] then gain = gain + ISLAND_BONUS end
  local guarded = (seen.stake[id] or 0) * (outlook.keeps(seen, id, strength) - outlook.keeps(seen, id, 0))
  -- A unit that bounces still guards the province that it tried to leave.
  return plan.luck * (chance * gain + guarded) + (1 - chance) * worth_of_standing(seen, unit.province, 1) * 0.8
end

---@param planning Planning
---@param unit Unit
---@return boolean
local function can_help(planning, unit)
  local plan = planning.plan_of[unit]
  return not planning.helps[unit] and (not plan or plan.target == unit.province)
end

---@param planning Planning
---@param plan Plan
---@return boolean
local function is_open(planning, plan)
  if planning.plan_of[plan.unit] or planning.plan_for[plan.target] then return false end
  for _, fleet in ipairs(plan.fleets) do
    if not can_help(planning, fleet) then return false end
  end
  local holder = planning.seen.units[plan.target]
  if not holder or holder == plan.unit or holder.seat ~= plan.unit.seat then return true end
  local ahead = planning.plan_of[holder]
  return ahead ~= nil and ahead.target ~= plan.unit.province
end

---Those that already stand still come first, since their support costs nothing.
---@param planning Planning
---@param plan Plan
---@return Unit[]
local function possible_supporters(planning, plan)
  local list = {}
  for _, unit in ipairs(planning.near[plan.target] or {}) do
    local is_free = unit ~= plan.unit and can_help(planning, unit)
    for _, fleet in ipairs(plan.fleets) do is_free = is_free and fleet ~= unit end
    if is_free then table.insert(list, planning.plan_of[unit] and 1 or #list + 1, unit) end
  end
  return list
end

---@param planning Planning
---@param plan Plan
---@param best Step?
---@return Step? step the better of `best` and this plan's best
local function better_step(planning, plan, best)
  local is_taken = planning.plan_of[plan.unit] == plan
  if not is_taken and not is_open(planning, plan) then return best end
  local seen = planning.seen
  local is_contested = seen.foes[plan.target] or seen.units[plan.target] and seen.units[plan.target].seat ~= seen.seat
  local supporters = is_contested and possible_supporters(planning, plan) or {}
  local cost = is_taken and 0 or 1 + FLEET_COST * #plan.fleets
  local besides = is_taken and -worth(planning, plan, plan.strength) or 0
  for count = 0, math.min(#supporters, MOST_SUPPORTERS + 1 - plan.strength) do
    local supporter = supporters[count]
    if supporter and not planning.plan_of[supporter] then
      cost, besides = cost + 1, besides + worth_of_standing(seen, supporter.province, 1)
    end
    if count > 0 or not is_taken then
      local rate = (worth(planning, plan, plan.strength + count) + besides) / math.max(cost, 1)
      if not best or rate > best.rate then
        best = { plan = plan, rate = rate, supporters = table.move(supporters, 1, count, 1, {}) }
      end
    end
  end
  return best
end

---@param unit Unit
---@param to string
---@param fleets Unit[]
---@return Plan
local function new_plan(unit, to, fleets)
  local luck = 0.8 + 0.4 * math.random()
  return { unit = unit, to = to, target = provinces.of[to], fleets = fleets, strength = 1, luck = luck }
end

---@param seen Outlook
---@param army Unit
---@param plans Plan[]
local function add_convoys(seen, army, plans)
  local shores, before = convoys.landings(army.province, function(sea)
    return seen.units[sea] and seen.units[sea].seat == seen.seat
  end)
  for id in pairs(shores) do
    local is_better = ISLAND[army.province] or seen.pull.A[id] > seen.pull.A[army.province]
    if is_better and not provinces.reaches.A[army.place][id] then
      local fleets, sea = {}, before[id]
      while sea ~= army.province do fleets[#fleets + 1], sea = seen.units[sea], before[sea] end
      plans[#plans + 1] = new_plan(army, id, fleets)
    end
  end
end

---@param planning Planning
---@return Plan[]
local function all_plans(planning)
  local plans = {}
  for _, unit in ipairs(planning.seen.mine) do
    planning.stands[unit] = new_plan(unit, unit.place, {})
    plans[#plans + 1] = planning.stands[unit]
    for _, place in ipairs(provinces.steps[unit.kind][unit.place]) do
      local near = planning.near[provinces.of[place]] or {}
      if near[#near] ~= unit then near[#near + 1] = unit end
      planning.near[provinces.of[place]], plans[#plans + 1] = near, new_plan(unit, place, {})
    end
    if unit.kind == "A" then add_convoys(planning.seen, unit, plans) end
  end
  return plans
end

---@param planning Planning
---@param step Step
local function take(planning, step)
  local plan = step.plan
  planning.plan_of[plan.unit], planning.plan_for[plan.target] = plan, plan
  plan.strength = plan.strength + #step.supporters
  for _, helpers in ipairs({ step.supporters, plan.fleets }) do
    for _, unit in ipairs(helpers) do
      local stand = planning.stands[unit]
      planning.helps[unit], planning.plan_of[unit], planning.plan_for[unit.province] = plan, stand, stand
    end
  end
end

---@param planning Planning
---@param unit Unit
---@return string
local function order_of(planning, unit)
  local plan, verb = planning.helps[unit], " S "
  if not plan then
    plan = planning.plan_of[unit]
    return unit.province .. (plan and plan.target ~= unit.province and " - " .. plan.to or " H")
  end
  for _, fleet in ipairs(plan.fleets) do verb = fleet == unit and " C " or verb end
  local from = plan.unit.province
  return unit.province .. verb .. from .. (plan.target ~= from and " - " .. plan.target or "")
end

---@param seen Outlook
---@return string[]
return function(seen)
  local planning = { seen = seen, near = {}, stands = {}, plan_of = {}, plan_for = {}, helps = {} }
  local plans, orders = all_plans(planning), {}
  repeat
    local best
    for _, plan in ipairs(plans) do best = better_step(planning, plan, best) end
    if best then take(planning, best) end
  until not best
  for index, unit in ipairs(seen.mine) do orders[index] = order_of(planning, unit) end
  return orders
end
