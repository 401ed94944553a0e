-- Judges orders against one seat's view, and words the refusals.

local patterns = require "patterns"
local reading = require "reading"
local sandbox = require "sandbox"
local values = require "values"
local words = require "words"

---@class Entry an order with its pattern
---@field pattern Pattern
---@field order Order

---@class Judge
---@field game Game
---@field patterns Pattern[]
---@field forms Pattern[] those and the other ways to type them
---@field view table
---@field sheet Entry[] the standing orders
---@field example fun(judge: Judge, pattern: Pattern, typed: table): string? see search.example

local judging = {}

local MOST_NAMED, LONGEST_TEXT = 12, 1000

---@param judge Judge
---@param pattern Pattern
---@return boolean
function judging.is_available(judge, pattern)
  local when = pattern.declared.when
  return not when or (when(judge.view) and true or false)
end

--- The values that a blank can take, and perhaps the words that refuse any other.
---@param judge Judge
---@param blank Part
---@param order Order as far as it is settled
---@return Values, Words?
function judging.choices(judge, blank, order)
  if blank.choices then
    local set, refusal = blank.choices(judge.view, order)
    if type(set) == "table" then return set, refusal end
    sandbox.blame(blank.choices)
    error(("%s must return a list or a range"):format(blank.field))
  end
  if blank.values then return blank.values end
  local seats = {}
  for seat = 1, judge.view.seats do
    if not values.has(judge.view.out, seat) then seats[#seats + 1] = seat end
  end
  return seats
end

--- A value as a reader is shown it.
---@param judge Judge
---@param blank Part
---@param value Value
---@return Text
function judging.label(judge, blank, value)
  local name = judge.game.names and judge.game.names[value]
  if blank.type == "seat" and values.has(values.range(1, judge.view.seats), value) then
    return words.as_is(words.player(value --[[@as integer]]))
  end
  return name and words.text(name) or words.as_is(words.orders(tostring(value)))
end

---@param judge Judge
---@param blank Part
---@param set Values
---@return Text[]|Text
local function listed(judge, blank, set)
  if set.from and set.to > set.from then return words.own("script.range", set) end
  local all, list = values.list(set, MOST_NAMED + 1), {}
  for index = 1, math.min(#all, MOST_NAMED) do
    list[index] = judging.label(judge, blank, all[index])
  end
  if #all > MOST_NAMED then list[#list + 1] = words.as_is("…") end
  return list
end

---@param judge Judge
---@param blank Part
---@param given? Value
---@param set Values
---@param own? Words
---@return Words
local function refuse_value(judge, blank, given, set, own)
  local told = { blank = words.orders(blank.blank), choices = listed(judge, blank, set) }
  if given == nil and values.count(set) > 0 then return words.own("script.refusal.which", told) end
  told.given = given and judging.label(judge, blank, given) or ""
  if own then
    local text = values.copy(words.nested(own))
    for name, value in pairs(text.values or {}) do told[name] = value end
    text.values = told
    return text
  end
  return words.own(values.count(set) > 0 and "script.refusal.value" or "script.refusal.no-value", told)
end

---@param judge Judge
---@param pattern Pattern
---@param order Order whose blanks are all allowed
---@return Words?
function judging.fault(judge, pattern, order)
  local check = pattern.declared.check
  return check and check(judge.view, order) or nil
end

--- Gives the legal order that the typed values make, or why there is none.
---@param judge Judge
---@param pattern Pattern
---@param typed Order
---@return Order?, Words?, integer? # the last is how many blanks were allowed before a refusal
function judging.settle(judge, pattern, typed)
  local order = { name = pattern.name, seat = judge.view.seat }
  typed.seat = order.seat
  if pattern.declared.tidy then pattern.declared.tidy(judge.view, typed) end
  for index, blank in ipairs(pattern.blanks) do
    local set, refusal = judging.choices(judge, blank, order)
    local value = typed[blank.field]
    if value == nil and values.count(set) == 1 then value = set.from or set[1] end
    if not values.has(set, value) then
      return nil, refuse_value(judge, blank, value, set, refusal), index - 1
    end
    order[blank.field] = value
  end
  if pattern.text then
    local text = typed[pattern.text.field] or ""
    if text == "" or (utf8.len(text) or #text) > LONGEST_TEXT then
      return nil, words.own("script.refusal.text", { usage = words.orders(pattern.usage), most = LONGEST_TEXT })
    end
    order[pattern.text.field] = text
  end
  local fault = judging.fault(judge, pattern, order)
  return not fault and order or nil, fault, #pattern.blanks
end

---@param judge Judge
---@return Text[]
local function examples(judge)
  local list = {}
  for _, pattern in ipairs(judge.patterns) do
    local is_offered = not pattern.declared.unlisted and judging.is_available(judge, pattern)
    local example = is_offered and judge:example(pattern, {})
    if example then list[#list + 1] = words.own("script.quoted", { it = words.orders(example) }) end
  end
  return list
end

---@param judge Judge
---@param typed string
---@return Words
local function refuse_unread(judge, typed)
  for _, near in ipairs(reading.of(judge.patterns, typed, true)) do
    local example = near.unknown and #near.pattern.parts > 1 and judging.is_available(judge, near.pattern)
      and judge:example(near.pattern, near.order)
    if example then
      return words.own(near.unknown.word and "script.refusal.word" or "script.refusal.missing",
        { word = near.unknown.word, example = words.orders(example) })
    end
  end
  return words.own("script.refusal.unknown", { examples = examples(judge) })
end

---@param judge Judge
---@param typed string
---@return Entry?, Words?
function judging.order(judge, typed)
  local readings = reading.of(judge.forms, typed, false)
  local taken, refusal
  local farthest = -1
  for _, found in ipairs(readings) do
    if taken and found.pattern ~= taken.pattern then break end
    if judging.is_available(judge, found.pattern) then
      local order, why, allowed = judging.settle(judge, found.pattern, found.order)
      if order and taken then
        local one, other = patterns.spell(taken.pattern, taken.order), patterns.spell(found.pattern, order)
        if one ~= other then
          return nil, words.own("script.refusal.ambiguous", { one = words.orders(one), other = words.orders(other) })
        end
      end
      taken = taken or (order and { pattern = found.pattern, order = order })
      if why and (allowed or 0) > farthest then refusal, farthest = why, allowed or 0 end
    end
  end
  if taken or refusal then return taken, not taken and refusal or nil end
  if #readings > 0 then return nil, words.own("script.refusal.not-now", { examples = examples(judge) }) end
  return nil, refuse_unread(judge, typed)
end

--- Why the seat can give no order at all, if so.
---@param view table
---@return Words?
function judging.why_idle(view)
  if view.winners then return words.own("script.refusal.over") end
  if values.has(view.awaited, view.seat) then return nil end
  if values.has(view.out, view.seat) then return words.own("script.refusal.out") end
  if view.turn then return words.own("script.refusal.not-your-turn", { seat = words.player(view.turn) }) end
  return words.own("script.refusal.not-awaited")
end

return judging
