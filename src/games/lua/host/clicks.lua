-- Builds orders from clicks: a click for each blank, and a button where patterns part ways.

local judging = require "judging"
local menus = require "menus"
local patterns = require "patterns"
local search = require "search"
local sheets = require "sheets"
local values = require "values"
local words = require "words"

---@class Way: Entry a pattern that the clicks so far can still lead to
---@field settled integer how many blanks
---@field needs_button boolean

---@class Offer
---@field name string
---@field label Words
---@field ways Way[]

local clicks = {}

local MOST_NUMBERS = 30
local ANY = { most = 1, widest = MOST_NUMBERS, fits_sheet = true }

---@param judge Judge
---@return Way[]
local function first_ways(judge)
  local ways = {}
  for _, pattern in ipairs(search.offered(judge)) do
    local has_word = false
    for _, part in ipairs(pattern.parts) do has_word = has_word or part.word ~= nil end
    if not pattern.text then
      ways[#ways + 1] = {
        pattern = pattern, order = search.blank_order(judge, pattern), settled = 0,
        needs_button = has_word and not (pattern.declared.direct and pattern.blanks[1]),
      }
    end
  end
  return ways
end

--- Goes past each blank in brackets that has only one value.
---@param judge Judge
---@param way Way
---@return Way
local function skip_obvious(judge, way)
  local blank = way.pattern.blanks[way.settled + 1]
  while blank and blank.is_optional and not way.needs_button do
    local list = values.list(judging.choices(judge, blank, way.order), 2)
    if #list ~= 1 then break end
    way.order[blank.field], way.settled = list[1], way.settled + 1
    blank = way.pattern.blanks[way.settled + 1]
  end
  return way
end

--- What can be clicked next; with `only`, just the click of that name.
---@param judge Judge
---@param ways Way[]
---@param only? string
---@return Offer[]
local function offers(judge, ways, only)
  local list, by_name = {}, {}

  ---@param name string
  ---@param label Words
  ---@param way Way
  local function offer(name, label, way)
    if #search.orders(judge, way.pattern, way.order, ANY) == 0 then return end
    if not by_name[name] then
      by_name[name] = { name = name, label = label, ways = {} }
      list[#list + 1] = by_name[name]
    end
    table.insert(by_name[name].ways, skip_obvious(judge, way))
  end

  for _, way in ipairs(ways) do
    local pattern = way.pattern
    local blank, is_leading = pattern.blanks[way.settled + 1], way.settled < pattern.leading
    if blank and (is_leading or not way.needs_button or (#ways == 1 and not blank.is_optional)) then
      for _, value in ipairs(values.list(judging.choices(judge, blank, way.order), MOST_NUMBERS)) do
        if not only or only == tostring(value) then
          local order = values.copy(way.order)
          order[blank.field] = value
          offer(tostring(value), judging.label(judge, blank, value), {
            pattern = pattern, order = order, settled = way.settled + 1,
            needs_button = way.needs_button and is_leading,
          })
        end
      end
    elseif not only or only == "order-" .. pattern.number then
      offer("order-" .. pattern.number, menus.label(pattern),
        { pattern = pattern, order = values.copy(way.order), settled = way.settled, needs_button = false })
    end
  end
  return list
end

---@param ways Way[]
---@return Way?
local function finished(ways)
  for _, way in ipairs(ways) do
    if way.settled == #way.pattern.blanks and not way.needs_button then return way end
  end
end

--- Follows the clicks, and leaves the judge's view as they would. Gives nil if one was not offered.
---@param judge Judge
---@param names string[]
---@return table?
function clicks.follow(judge, names)
  local ways, made, is_begun = first_ways(judge), {}, false
  if not judge.view.seat or judging.why_idle(judge.view) then return nil end
  local stood = {}
  for _, entry in ipairs(judge.sheet) do stood[patterns.slot(entry.pattern, entry.order)] = true end
  for _, name in ipairs(names) do
    local offer = offers(judge, ways, name)[1]
    if not offer then return nil end
    local done = finished(offer.ways)
    ways, is_begun = offer.ways, not done
    if done then
      local slot = patterns.slot(done.pattern, done.order)
      for index = #made, 1, -1 do
        if patterns.slot(made[index].pattern, made[index].order) == slot then table.remove(made, index) end
      end
      -- To take back what was only clicked leaves nothing to send.
      if stood[slot] or not done.pattern.declared.clears then made[#made + 1] = done end
      sheets.use(judge, sheets.with(judge.sheet, done))
      ways = judge.game.turns and {} or first_ways(judge)
    end
  end

  local draft = { next = offers(judge, ways), orders = {} }
  for index, way in ipairs(made) do draft.orders[index] = patterns.spell(way.pattern, way.order) end
  if #draft.next == 0 and #made == 0 then return nil end
  draft.prompt = words.own(is_begun and "script.click.go-on" or #made == 0 and "script.click.first"
    or #draft.next > 0 and "script.click.more" or "script.click.send")
  -- With one kind of order there is no button to say what the choice is for.
  if #names == 0 and #ways == 1 and ways[1].pattern.blanks[1] then
    local label = menus.label(ways[1].pattern)
    if type(label) == "string" then label = words.text(label) end
    draft.prompt = words.own("script.click.only", { order = label })
  end
  judge.view.draft = is_begun and values.copy(ways[1].order) or nil
  if is_begun and #ways > 1 then judge.view.draft.name = nil end
  return draft
end

return clicks
