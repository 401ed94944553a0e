-- Finds the legal orders of a pattern, by trying the values of each blank in turn.

local judging = require "judging"
local patterns = require "patterns"
local sheets = require "sheets"
local values = require "values"

---@class Search
---@field most integer how many orders are wanted
---@field widest integer how many numbers of a range are tried
---@field most_tries? integer
---@field is_random? boolean
---@field fits_sheet? boolean only those that the standing orders leave room for

local search = {}

local MOST_TRIES, TRIES_FOR_EXAMPLE = 20000, 500
local SAMPLE_TEXT = "text"

--- The patterns that the seat can be offered now.
---@param judge Judge
---@return Pattern[]
function search.offered(judge)
  local list = {}
  if not judge.view.seat or judging.why_idle(judge.view) then return list end
  for _, pattern in ipairs(judge.patterns) do
    if not pattern.declared.unlisted and judging.is_available(judge, pattern) then
      list[#list + 1] = pattern
    end
  end
  return list
end

---@param judge Judge
---@param pattern Pattern
---@return Order
function search.blank_order(judge, pattern)
  local order = { name = pattern.name, seat = judge.view.seat }
  if pattern.text then order[pattern.text.field] = SAMPLE_TEXT end
  return order
end

--- Whether the standing orders leave room for this one, or give it something to clear.
---@param judge Judge
---@param entry Entry
---@return boolean
local function fits(judge, entry)
  local clears = entry.pattern.declared.clears
  if not clears and not judge.game.check_sheet then return true end
  local sheet = sheets.with(judge.sheet, entry)
  return not (clears and #sheet == #judge.sheet) and not sheets.fault(judge, sheet)
end

--- The legal orders that go on from one whose first blanks are settled.
---@param judge Judge
---@param pattern Pattern
---@param begun Order
---@param wanted Search
---@return Order[]
function search.orders(judge, pattern, begun, wanted)
  local found, order, tries = {}, values.copy(begun), 0

  ---@param index integer
  local function fill(index)
    local blank = pattern.blanks[index]
    tries = tries + 1
    if not blank then
      local entry = { pattern = pattern, order = values.copy(order) }
      if not judging.fault(judge, pattern, entry.order) and (not wanted.fits_sheet or fits(judge, entry)) then
        found[#found + 1] = entry.order
      end
      return
    end
    if begun[blank.field] ~= nil then return fill(index + 1) end

    local list = values.list(judging.choices(judge, blank, order), wanted.widest)
    for _, value in ipairs(wanted.is_random and values.shuffle(list) or list) do
      if #found >= wanted.most or tries > (wanted.most_tries or MOST_TRIES) then break end
      order[blank.field] = value
      fill(index + 1)
    end
    order[blank.field] = nil
  end

  fill(1)
  return found
end

--- A legal order to show in a refusal. It starts as the typed one does, if it can.
---@param judge Judge
---@param pattern Pattern
---@param typed table<string, Value> the blanks that could be read
---@return string?
function search.example(judge, pattern, typed)
  local wanted = { most = 1, widest = 20, most_tries = TRIES_FOR_EXAMPLE, fits_sheet = pattern.declared.clears }
  local begun = search.blank_order(judge, pattern)
  local order = search.orders(judge, pattern, begun, wanted)[1]
  for _, blank in ipairs(pattern.blanks) do
    local value = typed[blank.field]
    if not order or not values.has(judging.choices(judge, blank, begun), value) then break end
    begun[blank.field] = value
    order = search.orders(judge, pattern, begun, wanted)[1] or order
  end
  return order and patterns.spell(pattern, order, "@")
end

---@class Slot
---@field value Value
---@field blank? Part
---@field starts { pattern: Pattern, order: Order }[] the ways to begin an order for it

--- The places on the sheet that the seat can fill. In turns there is just one.
---@param judge Judge
---@return Slot[]
function search.slots(judge)
  local slots, by_value = {}, {}

  ---@param value Value
  ---@param blank? Part
  ---@param pattern Pattern
  ---@param order Order
  local function add(value, blank, pattern, order)
    if not by_value[value] then
      by_value[value] = { value = value, blank = blank, starts = {} }
      slots[#slots + 1] = by_value[value]
    end
    table.insert(by_value[value].starts, { pattern = pattern, order = order })
  end

  for _, pattern in ipairs(search.offered(judge)) do
    local blank, order = pattern.slot_blank, search.blank_order(judge, pattern)
    if judge.game.turns then
      add("", nil, pattern, order)
    elseif blank and blank == pattern.blanks[1] then
      for _, value in ipairs(values.list(judging.choices(judge, blank, order), 100)) do
        order = search.blank_order(judge, pattern)
        order[blank.field] = value
        add(patterns.slot(pattern, order), blank, pattern, order)
      end
    else
      add(pattern.declared.slot --[[@as string?]] or pattern.name, nil, pattern, order)
    end
  end
  return slots
end

--- Every single order that the seat could send.
---@param judge Judge
---@return string[]
function search.moves(judge)
  local moves = {}
  for _, pattern in ipairs(search.offered(judge)) do
    local wanted = { most = MOST_TRIES, widest = 1000, fits_sheet = true }
    for _, order in ipairs(search.orders(judge, pattern, search.blank_order(judge, pattern), wanted)) do
      moves[#moves + 1] = patterns.spell(pattern, order)
    end
  end
  return moves
end

--- A legal message, with a random order for each slot.
---@param judge Judge
---@return string[]
function search.random_message(judge)
  local message, taken = {}, {}
  local wanted = { most = 1, widest = 1000, is_random = true, fits_sheet = true }
  for _, slot in ipairs(values.shuffle(search.slots(judge))) do
    for _, start in ipairs(values.shuffle(slot.starts)) do
      local pattern = start.pattern
      local order = not pattern.declared.clears and search.orders(judge, pattern, start.order, wanted)[1]
      if order and not taken[patterns.slot(pattern, order)] then
        taken[patterns.slot(pattern, order)] = true
        message[#message + 1] = patterns.spell(pattern, order)
        sheets.use(judge, sheets.with(judge.sheet, { pattern = pattern, order = order }))
        break
      end
    end
  end
  return #message > 0 and message or { judge.game.turns and "resign" or "pass" }
end

return search
