-- Words on their way to a reader. src/games/lua/results.c makes messages of these tables.

local words = {}

---@param english string
---@param values? table<string, any>
---@return Text
function words.text(english, values)
  if type(english) ~= "string" then error("text needs a string, not a " .. type(english)) end
  return { english = english, values = values }
end

---@param id string
---@param values? table<string, any>
---@return Text
function words.own(id, values)
  return { id = id, values = values }
end

---@param value any
---@return Text
function words.as_is(value)
  return words.own("script.as-is", { it = value })
end

---@param seats integer|integer[]
---@return Players
function words.player(seats)
  if seats == nil then error("player needs a seat") end
  return { seats = type(seats) == "table" and seats or { seats } }
end

---@param spelling string
---@return { orders: string }
function words.orders(spelling)
  return { orders = spelling }
end

--- Words as a value of other words, where a bare string would not be translated.
---@param given Words
---@return Text
function words.nested(given)
  if type(given) == "string" then return words.text(given) end
  return given
end

return words
