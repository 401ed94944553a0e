-- A seat's standing orders, and how a message changes them.

local judging = require "judging"
local patterns = require "patterns"
local words = require "words"

---@alias Stored { [1]: string, [2]: string } an order's name and spelling

local sheets = {}

---@param all Pattern[]
---@param stored Stored[]
---@param seat integer
---@return Entry[]
function sheets.recall(all, stored, seat)
  local sheet = {}
  for index, each in ipairs(stored) do
    for _, pattern in ipairs(all) do
      local order = not sheet[index] and pattern.name == each[1] and patterns.recall(pattern, each[2], seat)
      if order then sheet[index] = { pattern = pattern, order = order } end
    end
    if not sheet[index] then error(("%s is no order called %s"):format(each[2], each[1])) end
  end
  return sheet
end

---@param sheet Entry[]
---@return Stored[]
function sheets.store(sheet)
  local stored = {}
  for index, entry in ipairs(sheet) do
    stored[index] = { entry.pattern.name, patterns.spell(entry.pattern, entry.order) }
  end
  return stored
end

---@param sheet Entry[]
---@return Order[]
function sheets.orders(sheet)
  local orders = {}
  for index, entry in ipairs(sheet) do orders[index] = entry.order end
  return orders
end

---@param judge Judge
---@param sheet Entry[]
function sheets.use(judge, sheet)
  judge.sheet, judge.view.sheet = sheet, sheets.orders(sheet)
end

--- A new sheet, in which the entry has taken its slot.
---@param sheet Entry[]
---@param entry Entry
---@return Entry[]
function sheets.with(sheet, entry)
  local slot, changed = patterns.slot(entry.pattern, entry.order), {}
  for _, standing in ipairs(sheet) do
    if patterns.slot(standing.pattern, standing.order) ~= slot then changed[#changed + 1] = standing end
  end
  if not entry.pattern.declared.clears then changed[#changed + 1] = entry end
  return changed
end

---@param judge Judge
---@param sheet Entry[]
---@return Words?
function sheets.fault(judge, sheet)
  local check = judge.game.check_sheet
  return check and check(judge.view, sheets.orders(sheet)) or nil
end

---@param judge Judge
---@param slots table<Value, any>
local function keep_only(judge, slots)
  local kept = {}
  for _, entry in ipairs(judge.sheet) do
    if slots[patterns.slot(entry.pattern, entry.order)] then kept[#kept + 1] = entry end
  end
  sheets.use(judge, kept)
end

--- Takes a whole message onto the judge's sheet. Gives its spellings, or why not and for which order.
---@param judge Judge
---@param message string[]
---@return string[]?, Words?, integer?
function sheets.amend(judge, message)
  local refusal, spelt, given = judging.why_idle(judge.view), {}, {}
  if refusal then return nil, refusal end
  if #message == 0 or (judge.game.turns and #message > 1) then
    return nil, words.own(#message == 0 and "script.refusal.empty" or "script.refusal.one-order")
  end
  for index, typed in ipairs(message) do
    local entry, why = judging.order(judge, typed)
    if entry and entry.pattern.declared.afresh then keep_only(judge, given) end
    if entry then
      local slot = patterns.slot(entry.pattern, entry.order)
      spelt[index] = patterns.spell(entry.pattern, entry.order)
      if given[slot] and given[slot] ~= spelt[index] and not entry.pattern.declared.clears then
        return nil, words.own("script.refusal.twice", { other = words.orders(given[slot]) }), index
      end
      given[slot] = not entry.pattern.declared.clears and spelt[index] or nil
      sheets.use(judge, sheets.with(judge.sheet, entry))
    elseif typed:lower() == "pass" and not judge.game.turns then
      spelt[index], given = "pass", {}
      sheets.use(judge, {})
    else
      return nil, why, index
    end
  end
  refusal = sheets.fault(judge, judge.sheet)
  return not refusal and spelt or nil, refusal
end

--- Takes off the sheet what a corrected position has made illegal, and gives a sentence on each.
---@param judge Judge
---@return Text[]
function sheets.prune(judge)
  local whole, kept, dropped = judge.sheet, {}, {}
  local orders = judge.view.sheet
  for index, entry in ipairs(whole) do
    local spelling = patterns.spell(entry.pattern, entry.order)
    table.remove(orders, index)
    local order = not judging.why_idle(judge.view) and judging.is_available(judge, entry.pattern)
      and judging.settle(judge, entry.pattern, entry.order)
    table.insert(orders, index, entry.order)
    if order then
      kept[#kept + 1] = { pattern = entry.pattern, order = order }
    else
      dropped[#dropped + 1] = words.own("script.dropped", { order = words.orders(spelling) })
    end
  end
  sheets.use(judge, kept)
  return dropped
end

return sheets
