-- Diplomacy, Allan Calhamer's game for seven powers. The name is its publisher's trademark.
local languages = require "languages"
local orders = require "orders"
local provinces = require "provinces"
local year = require "year"

return {
  title = "Diplomacy",
  summary = "Seven powers bargain and betray their way across the Europe of 1901, with no dice.",
  players = 7,
  seat_names = provinces.powers,
  options = {
    {
      name = "years", default = 0, from = 0, to = 100, label = "Years to play",
      help = "With 10, the most centres win after the fall of 1910. With 0, play goes on to a victory or a draw",
    },
  },

  -- The position is open to all. Only the orders are secret, and with them the votes for a draw.
  shown = {
    year = "all", quiet = "all", ending = "all", ["report NUMBER"] = "all",
    ["unit PROVINCE"] = "all", ["dislodged PROVINCE"] = "all", ["centre PROVINCE"] = "all",
    ["attacker PROVINCE"] = "all", ["standoff PROVINCE"] = "all",
  },

  blanks = orders.blanks,
  orders = orders.list,
  check_sheet = orders.check_sheet,
  complete = orders.complete,
  names = require "names",
  synonyms = languages.synonyms,
  words = languages.words,

  start = year.start,
  awaited = year.awaited,
  resolve = year.resolve,
  valid = require "valid",
  bot = require "bot",

  primer = require "primer",
  describe = require "describe",
  draw = require "draw",
}
