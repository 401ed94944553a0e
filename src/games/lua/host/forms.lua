-- Sums up the ways to type a game's orders for src/games/lua/orders.c, so that the platform can find
-- them in a text.

---@class Forms
---@field sets table[] each is a list of phrases
---@field forms table[] each is a list of parts

local forms = {}

local SET_OF_TYPE = { number = -1, seat = 0 }

--- "gift Bo 5" is also typed "gift 5 to Bo", and "bid 5 for salt" is typed "bid salt 5".
---@param form table
---@return table[] # none unless it has a verb and then two blanks that cannot be confused
local function loose_forms(form)
  local blanks, links = {}, {}
  for index, part in ipairs(form) do
    if part.is_optional or (index == 1 and not part.word) then return {} end
    if not part.word then
      blanks[#blanks + 1] = part
    elseif index > 1 then
      links[#links + 1] = { set = part.set, word = part.word, rank = part.rank, is_implied = true }
    end
  end
  if #blanks ~= 2 or blanks[1].set == blanks[2].set or #links > 1 or (links[1] and links[1].rank ~= 3) then
    return {}
  end
  local both = {}
  for first = 1, 2 do
    both[first] = { form[1], blanks[first], links[1], takes_text = form.takes_text }
    table.insert(both[first], blanks[3 - first])
  end
  return both
end

---@param all Pattern[] with their other forms
---@return Forms
function forms.summary(all)
  local sets, numbers, list, uses = {}, {}, {}, {}

  ---@param part Part
  ---@return integer
  local function set_of(part)
    local known = part.spellings
    if not known then return SET_OF_TYPE[part.type] end
    if not numbers[known] then
      local phrases = {}
      for phrase in pairs(known.meanings) do phrases[#phrases + 1] = phrase end
      sets[#sets + 1], numbers[known] = phrases, #sets + 1
    end
    local set = sets[numbers[known]]
    set.is_value = set.is_value or (part.blank and not part.is_optional)
    set.is_verb = set.is_verb or (part.word and not part.is_optional)
    return numbers[known]
  end

  for index, pattern in ipairs(all) do
    list[index] = { takes_text = pattern.text ~= nil, is_canonical = not pattern.main }
    for rank, part in ipairs(pattern.parts) do
      list[index][rank] = { set = set_of(part), word = part.word, rank = rank, is_optional = part.is_optional }
    end
    if pattern.opening then uses[pattern.opening] = (uses[pattern.opening] or 0) + 1 end
  end
  for index, pattern in ipairs(all) do
    local loose = uses[pattern.opening] == 1 and loose_forms(list[index]) or {}
    table.move(loose, 1, #loose, #list + 1, list)
  end
  return { sets = sets, forms = list }
end

return forms
