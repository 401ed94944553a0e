-- Decides which moves succeed, by the strengths that the Diplomacy Adjudicator Test Cases define.
--
-- Two kinds of question are open at first: whether a move succeeds, and whether a convoy holds.
-- Each strength is worked out at its most and at its least, given the questions still open, and a
-- question is answered once the two agree. What remains is a ring of moves or a convoy paradox.
local convoys = require "convoys"
local provinces = require "provinces"

---@class Question
---@field move Action
---@field about "success"|"convoy"
---@field answer boolean?
---@field needs Question[]? the open questions that kept it from being answered

---A unit with its order.
---@class Action: Unit
---@field name "hold"|"move"|"support"|"convoy"
---@field from string?
---@field to string?
---@field by_convoy boolean?
---@field target string? the province that it moves or gives support into
---@field occupant Action? the unit in the province that it moves to
---@field opponent Action? that unit, if the two meet head to head
---@field attackers Action[] the moves into its own province
---@field rivals Action[]? the moves into its target, itself among them
---@field supporters Action[]
---@field fleets table<string, Action>? those ordered to convoy it, by sea
---@field helps Action? the order that its support or convoy matches
---@field success Question?
---@field convoy Question?
---@field result string?
---@field dislodged_by string?
---@field destroyed boolean?

---@type Question[] the open questions that the present one has run into
local met = {}

---@param question Question
---@param guess boolean what to suppose if it is open
---@return boolean
local function suppose(question, guess)
  if question.answer ~= nil then return question.answer end
  met[#met + 1] = question
  return guess
end

---@param move Action
---@param guess boolean
---@return boolean
local function arrives(move, guess)
  return not move.convoy or suppose(move.convoy, guess)
end

---@param unit Action one that stays where it is
---@param guess boolean
---@return boolean
local function is_dislodged(unit, guess)
  for _, attacker in ipairs(unit.attackers) do
    if suppose(attacker.success, guess) then return true end
  end
  return false
end

---@param support Action
---@param guess boolean
---@return boolean
local function is_cut(support, guess)
  for _, attacker in ipairs(support.attackers) do
    if attacker.province == support.target then
      if suppose(attacker.success, guess) then return true end
    elseif attacker.seat ~= support.seat and arrives(attacker, guess) then
      return true
    end
  end
  return false
end

---@param unit Action
---@param most boolean
---@param victim integer? a seat whose support does not count
---@return integer
local function strength(unit, most, victim)
  local total = 1
  for _, support in ipairs(unit.supporters) do
    if support.seat ~= victim and not is_cut(support, not most) then total = total + 1 end
  end
  return total
end

---@param move Action
---@param most boolean
---@return integer
local function attack_strength(move, most)
  if not arrives(move, most) then return 0 end
  local occupant = move.occupant
  if not occupant or (occupant.success and not move.opponent and suppose(occupant.success, most)) then
    return strength(move, most)
  end
  return occupant.seat == move.seat and 0 or strength(move, most, occupant.seat)
end

---How hard the unit in a move's target resists it.
---@param move Action
---@param most boolean
---@return integer
local function resistance(move, most)
  local occupant = move.occupant
  if not occupant then return 0 end
  if move.opponent or not occupant.success then return strength(occupant, most) end
  return suppose(occupant.success, not most) and 0 or 1
end

---How hard a move keeps others out of its target.
---@param move Action
---@param most boolean
---@return integer
local function prevent_strength(move, most)
  if not arrives(move, most) then return 0 end
  if move.opponent and suppose(move.opponent.success, not most) then return 0 end
  return strength(move, most)
end

---@param move Action
---@return boolean? nothing while it is open
local function succeeds(move)
  local least, most = attack_strength(move, false), attack_strength(move, true)
  local answer = true ---@type boolean?
  for _, rival in ipairs(move.rivals) do
    local obstacle, known = rival == move and resistance or prevent_strength, #met
    if most <= obstacle(rival, false) then return false end
    if least <= obstacle(rival, true) then
      answer = nil
    else
      -- An obstacle that is beaten either way must not draw its questions into a paradox.
      for index = #met, known + 1, -1 do met[index] = nil end
    end
  end
  return answer
end

---@param move Action
---@return boolean? nothing while it is open
local function convoy_holds(move)
  ---@param guess boolean
  ---@return boolean
  local function has_chain(guess)
    return convoys.landings(move.province, function(sea)
      return move.fleets[sea] and not is_dislodged(move.fleets[sea], not guess)
    end)[move.target] ~= nil
  end
  if has_chain(false) then return true end
  if not has_chain(true) then return false end
  return nil
end

---@param question Question
---@return Question[] all that it rests on, however indirectly, and itself
local function grounds(question)
  local list, seen = { question }, { [question] = true }
  for _, each in ipairs(list) do
    for _, need in ipairs(each.needs) do
      if not seen[need] then list[#list + 1], seen[need] = need, true end
    end
  end
  return list
end

---Settles the smallest set of questions that rest only on each other. Its convoys fail, which is
---Szykman's rule. If it has none it is a ring of moves, and they all succeed.
---@param open Question[]
local function break_cycle(open)
  local cycle = open
  for _, question in ipairs(open) do
    local others = grounds(question)
    if #others < #cycle then cycle = others end
  end
  local paradox = false
  for _, question in ipairs(cycle) do
    if question.about == "convoy" then question.answer, paradox = false, true end
  end
  if paradox then return end
  for _, question in ipairs(cycle) do question.answer = true end
end

---@param open Question[]
local function answer_all(open)
  while #open > 0 do
    local left = {}
    for _, question in ipairs(open) do
      if question.answer == nil then
        met = {}
        question.answer = (question.about == "convoy" and convoy_holds or succeeds)(question.move)
        question.needs = met
        if question.answer == nil then left[#left + 1] = question end
      end
    end
    if #left == #open then break_cycle(left) end
    open = left
  end
end

---@param helper Action a support or convoy
---@param unit Action
---@return boolean
local function matches(helper, unit)
  if not helper.to then return unit.name ~= "move" end
  return unit.name == "move" and (helper.to == unit.to or helper.to == provinces.of[unit.to])
end

---An army that could walk goes by sea only if a whole chain is ordered, and its own power shows
---that it means to: by "via convoy", or by a fleet of its own.
---@param move Action
---@return boolean
local function goes_by_sea(move)
  if move.kind == "F" then return false end
  if not provinces.reaches.A[move.place][move.target] then return true end
  local meant = move.by_convoy
  for _, fleet in pairs(move.fleets) do meant = meant or fleet.seat == move.seat end
  if not meant then return false end
  return convoys.landings(move.province, function(sea) return move.fleets[sea] end)[move.target] ~= nil
end

---Ties each order to those that it meets.
---@param actions Action[]
---@return Question[]
local function link(actions)
  local at, moves, questions, into = {}, {}, {}, {}
  for _, action in ipairs(actions) do
    at[action.province], action.supporters, action.attackers = action, {}, {}
    into[action.province], action.target = action.attackers, provinces.of[action.to or action.from]
    if action.name == "move" then moves[#moves + 1], action.fleets = action, {} end
  end
  for _, action in ipairs(actions) do
    local unit = at[action.from]
    if unit and matches(action, unit) then
      action.helps = unit
      if action.name == "convoy" then
        unit.fleets[action.province] = action
      else
        table.insert(unit.supporters, action)
      end
    end
  end
  for _, move in ipairs(moves) do
    into[move.target] = into[move.target] or {}
    move.rivals, move.occupant, move.by_convoy = into[move.target], at[move.target], goes_by_sea(move)
    table.insert(move.rivals, move)
    move.convoy = move.by_convoy and { move = move, about = "convoy" } or nil
    move.success = { move = move, about = "success" }
    questions[#questions + 1] = move.convoy
    questions[#questions + 1] = move.success
  end
  for _, move in ipairs(moves) do
    local other = move.occupant
    if other and other.success and other.target == move.province then
      move.opponent = not (move.convoy or other.convoy) and other or nil
    end
  end
  return questions
end

---@param action Action
---@return string
local function result_of(action)
  if action.name == "move" then
    return action.success.answer and "ok" or arrives(action, false) and "bounced" or "no-convoy"
  elseif action.name == "hold" then
    return action.result or "ok"
  elseif not action.helps then
    return "void"
  elseif action.name == "support" then
    return is_cut(action, false) and "cut" or "ok"
  end
  local convoy = action.helps.convoy
  return convoy and convoy.answer and not is_dislodged(action, false) and "ok" or "no-convoy"
end

---Gives each action its `result` and `dislodged_by`, and sets `by_convoy` to the way it went.
---@param actions Action[] one for every unit on the board
---@return string[] contested the provinces that a move fought for and did not get
return function(actions)
  answer_all(link(actions))
  local contested = {}
  for _, action in ipairs(actions) do
    action.result = result_of(action)
    if action.success and action.success.answer then
      local occupant = action.occupant
      if occupant and not (occupant.success and occupant.success.answer) then
        occupant.dislodged_by = action.province
      end
    elseif action.success and prevent_strength(action, false) > 0 then
      contested[#contested + 1] = action.target
    end
  end
  return contested
end
