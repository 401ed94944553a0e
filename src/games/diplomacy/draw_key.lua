-- Draws the key below the map: the powers with their supply centres, and what the signs mean.

local board = require "board"
local figures = require "figures"
local provinces = require "provinces"

local COLUMN, ROW, WORDS_LEFT = 320, 42, 68

---@param at Path
---@param by number
---@return Path
local function beside(at, by)
  return { at[1] + by, at[2] }
end

---@type { [1]: Words, [2]: fun(canvas: Picture, at: Path) }[]
local SIGNS = {
  { text("Neutral centre"), function(canvas, at) figures.centre(canvas, at) end },
  { text("Army"), function(canvas, at) figures.unit(canvas, at, "A") end },
  { text("Fleet"), function(canvas, at) figures.unit(canvas, at, "F") end },
  { text("Move"), function(canvas, at) figures.arrow(canvas, beside(at, -22), beside(at, 22), "text") end },
  { text("Support"), function(canvas, at) figures.support(canvas, beside(at, -22), beside(at, 17), "good") end },
  { text("Convoy"), function(canvas, at) figures.wave(canvas, { at[1], at[2] - 21 }, "text") end },
  { text("Failed order"), function(canvas, at)
    figures.arrow(canvas, beside(at, -22), beside(at, 22), "danger")
    figures.cross(canvas, beside(at, -7), 5)
  end },
  { text("Dislodged"), function(canvas, at) figures.dislodged(canvas, at, "A") end },
  { text("Retreat"), function(canvas, at)
    figures.arrow(canvas, beside(at, -22), beside(at, 22), "warning", true)
  end },
  { text("Built"), function(canvas, at) figures.built(canvas, { at[1] - 17, at[2] - 13 }) end },
  { text("Disbanded"), function(canvas, at)
    figures.unit(canvas, at, "A", nil, 0.75)
    figures.cross(canvas, at, 11)
  end },
  { text("Told to hold"), function(canvas, at) canvas:circle(at[1], at[2], 16, { stroke = "accent", width = 3 }) end },
  { text("Impassable"), function(canvas, at)
    canvas:box(at[1] - 18, at[2] - 12, 36, 24, { fill = "shade", stroke = "line", width = 1.5 })
  end },
}

local draw_key = { height = (#provinces.powers + #SIGNS + 1) // 2 * ROW + 16 }

---@param canvas Picture
---@param view Position
---@param left number
---@param top number
function draw_key.draw(canvas, view, left, top)
  local count = 0

  ---Writes the next entry's words, and returns where its sign goes.
  ---@param words Words
  ---@return Path
  local function entry(words)
    local x, y = left + count % 2 * COLUMN, top + 8 + (count // 2 + 0.5) * ROW
    count = count + 1
    canvas:text(x + WORDS_LEFT, y, words, { ink = "text", align = "left", room = COLUMN - WORDS_LEFT - 6 })
    return { x + WORDS_LEFT / 2, y }
  end

  for seat, centres in ipairs(board.centre_counts(view)) do
    local words = text("{power}: {n} centres", { power = text(provinces.powers[seat]), n = centres })
    figures.centre(canvas, entry(words), seat)
  end
  for _, sign in ipairs(SIGNS) do sign[2](canvas, entry(sign[1])) end
end

return draw_key
