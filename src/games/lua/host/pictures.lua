-- The picture that a script draws on. src/games/lua/drawing.c reads its shapes.

local words = require "words"

---@class Drawing: Picture
---@field shapes table[]
---@field band? number[]
local Picture = {}
local METHODS = { __index = Picture }

local HUES = { "blue", "orange", "green", "pink", "purple", "teal", "red", "yellow", "brown", "grey" }

---@param self Drawing
---@param kind string
---@param points number[]
---@param style? table
---@param detail? any
local function add(self, kind, points, style, detail)
  if type(self) ~= "table" or not self.shapes then error("write picture:" .. kind .. ", with a colon") end
  self.shapes[#self.shapes + 1] = { kind, points, style, detail }
end

---@param x number
---@param y number
---@param radius number
---@param paint? Paint
function Picture:circle(x, y, radius, paint) add(self, "circle", { x, y }, paint, radius) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param paint? Paint
function Picture:box(x, y, width, height, paint) add(self, "box", { x, y, width, height }, paint) end

---@param points number[]
---@param paint? Paint
function Picture:polygon(points, paint) add(self, "polygon", points, paint) end

---@param points number[]
---@param paint? Paint
function Picture:line(points, paint) add(self, "line", points, paint) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param paint? Paint
function Picture:arrow(x1, y1, x2, y2, paint) add(self, "arrow", { x1, y1, x2, y2 }, paint) end

---@param x number
---@param y number
---@param what string|number|table
---@param lettering? Lettering
function Picture:text(x, y, what, lettering)
  if type(what) ~= "table" then
    add(self, "text", { x, y }, lettering, tostring(math.type(what) and math.tointeger(what) or what))
  elseif what.seats and #what.seats == 1 then
    add(self, "nick", { x, y }, lettering, what.seats[1])
  else
    add(self, "words", { x, y }, lettering, words.as_is(what))
  end
end

---@param points number[]
---@param name string|integer
function Picture:spot(points, name) add(self, "spot", points, nil, tostring(name)) end

---@param regions Region[]
---@param paint? Paint|fun(region: Region): Paint
function Picture:regions(regions, paint)
  for _, region in ipairs(regions) do
    local own = paint
    if type(paint) == "function" then own = paint(region) end
    self:polygon(region.corners, own --[[@as Paint?]] or { fill = "panel", stroke = "line" })
    self:spot(region.corners, region.name)
  end
end

---@param top number
---@param height number
---@param cell number
---@param x? number
---@param y? number
function Picture:map(top, height, cell, x, y)
  self.band = { top, height, cell, x or self.width / 2, y or top + height / 2 }
end

local pictures = {}

---@param title Words
---@param width number
---@param height number
---@return Picture
function pictures.new(title, width, height)
  return setmetatable({ title = title, width = width, height = height, shapes = {} }, METHODS)
end

---@param number integer
---@return string
function pictures.hue(number)
  return HUES[(number - 1) % #HUES + 1]
end

return pictures
