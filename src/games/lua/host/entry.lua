-- Loads a script, and returns the functions that the C side calls. Each call finds the script
-- just as loading left it.

local audit = require "audit"
local clicks = require "clicks"
local declaration = require "declaration"
local grids = require "grids"
local judging = require "judging"
local menus = require "menus"
local patterns = require "patterns"
local pictures = require "pictures"
local sandbox = require "sandbox"
local search = require "search"
local sheets = require "sheets"
local values = require "values"
local words = require "words"

local blame = sandbox.blame

---@type Pattern[]
local all = {}
---@type table[]?
local events

--- Makes `tell` or `reveal`. They differ only in what `turnpost game check` thinks of them.
---@param name string
---@return fun(audience: Audience, english: Words, told?: table<string, any>)
local function teller(name)
  return function(audience, english, told)
    if not events then error("only start and resolve can " .. name) end
    if type(audience) == "string" and audience ~= "all" then
      error(name .. ' needs an audience first: "all", a seat or a list of seats')
    end
    if type(english) == "string" then english = words.text(english, told) end
    events[#events + 1] = {
      audience = audience, words = english, place = audit.caller() or "", is_reveal = name == "reveal",
    }
  end
end

---@param order Order|string
---@return { orders: string }
local function spelt(order)
  if type(order) == "string" then return words.orders(order) end
  for _, pattern in ipairs(all) do
    if pattern.name == order.name and #patterns.words(pattern, order) > 0 then
      return words.orders(patterns.spell(pattern, order, "@"))
    end
  end
  error("spelt needs an order")
end

---@type Game
local game = sandbox.run({
  tell = teller("tell"), reveal = teller("reveal"), text = words.text, player = words.player, spelt = spelt,
  range = values.range, shuffle = values.shuffle, picture = pictures.new, hue = pictures.hue,
  squares = grids.squares, hexes = grids.hexes,
})

declaration.check(game)
all = patterns.compile(game)
-- The patterns have them now, and each call copies all that is kept.
game.synonyms = nil

local shown, forms = declaration.shown(game), patterns.forms(all)

---@param view table
---@param stored Stored[]
---@return Judge
local function judge_of(view, stored)
  local judge = { game = game, patterns = all, forms = forms, view = view, sheet = {}, example = search.example }
  sheets.use(judge, sheets.recall(all, stored, view.seat))
  return judge
end

---@param view table
---@return Picture[]
local function draw(view)
  local drawn = blame(game.draw)(view)
  if type(drawn) ~= "table" then error("draw must return a picture") end
  return drawn.shapes and { drawn } or drawn
end

local entry = {}

---@return table
function entry.declaration() return declaration.summary(game, forms) end

---@param state table
---@return table, table[]
function entry.start(state)
  events = {}
  blame(game.start)(state)
  return state, events
end

---@param state table
---@param stored Stored[][] by seat
---@return table, table[]
function entry.resolve(state, stored)
  local orders = {}
  for seat, sheet in ipairs(stored) do
    for _, each in ipairs(sheets.recall(all, sheet, seat)) do orders[#orders + 1] = each.order end
  end
  events = {}
  blame(game.resolve)(state, orders)
  return state, events
end

---@param state table
---@param stored Stored[][]
---@return Words?
function entry.valid(state, stored)
  for seat, sheet in ipairs(stored) do sheets.recall(all, sheet, seat) end
  return game.valid and blame(game.valid)(state) or nil
end

---@param rule integer
---@param state table
---@param ... Value
---@return Audience
function entry.audience(rule, state, ...) return blame(shown[rule].audience)(state, ...) end

---@param word string
---@return string[]
function entry.fellow_values(word) return audit.fellow_values(game, word) end

---@return table[]
function entry.languages() return audit.languages(game) end

-- The rest take a view and its seat's stored sheet first.

for _, name in ipairs({ "awaited", "team", "complete", "describe", "secrets" }) do
  entry[name] = function(view, stored) return blame(game[name])(judge_of(view, stored).view) end
end

---@param view table
---@param stored Stored[]
---@param message string[]
---@return table
function entry.check(view, stored, message)
  local judge = judge_of(view, stored)
  local spellings, refusal, index = sheets.amend(judge, message)
  return { spellings = spellings, sheet = sheets.store(judge.sheet), refusal = refusal, index = index }
end

---@param view table
---@param stored Stored[]
---@return table
function entry.prune(view, stored)
  local judge = judge_of(view, stored)
  return { dropped = sheets.prune(judge), sheet = sheets.store(judge.sheet) }
end

---@param view table
---@param stored Stored[]
---@return string[]
function entry.moves(view, stored) return search.moves(judge_of(view, stored)) end

---@param view table
---@param stored Stored[]
---@return table[]
function entry.menus(view, stored) return menus.of(judge_of(view, stored)) end

---@param view table
---@param stored Stored[]
---@return string[]
function entry.random_bot(view, stored) return search.random_message(judge_of(view, stored)) end

---@param view table
---@param stored Stored[]
---@return string[]
function entry.bot(view, stored)
  local judge = judge_of(view, stored)
  local message = blame(game.bot)(view)
  if type(message) ~= "table" then message = { message } end
  if #message == 0 and not game.turns then message = { "pass" } end
  local spellings, _, index = sheets.amend(judge, message)
  if not spellings and not judging.why_idle(view) then
    error(("the bot's order is refused: %s"):format(message[index] or table.concat(message, "; ")))
  end
  return spellings or message
end

---@param view table
---@param stored Stored[]
---@return Picture[]
function entry.draw(view, stored) return draw(judge_of(view, stored).view) end

---@param view table
---@param stored Stored[]
---@param names string[]
---@return table?
function entry.follow_clicks(view, stored, names)
  local draft = clicks.follow(judge_of(view, stored), names)
  if not draft then return nil end
  -- The host marks what was clicked, unless the script looks at it to draw it in its own way.
  local clicked = { sheet = view.sheet, draft = view.draft }
  view.sheet, view.draft, draft.needs_marks = nil, nil, true
  draft.pictures = draw(setmetatable(view, {
    __index = function(_, key)
      if key == "sheet" or key == "draft" then draft.needs_marks = false end
      return clicked[key]
    end,
  }))
  return draft
end

---@param view table
---@param stored Stored[]
---@return table[]
function entry.examples(view, stored) return audit.examples(judge_of(view, stored)) end

---@param view table
---@param stored Stored[]
---@param names string[] the one function here that is to be watched
---@return table[]
function entry.missed_parts(view, stored, names)
  return audit.missed_parts(view, function() entry[names[1]](view, stored) end)
end

return entry
