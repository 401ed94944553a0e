-- The names of the phases, as players read them.

local phases = {}

---@param phase string
---@param year integer
---@return Words
function phases.title(phase, year)
  local values = { year = tostring(year) }
  if phase == "spring moves" then return text("Spring {year}, moves", values) end
  if phase == "spring retreats" then return text("Spring {year}, retreats", values) end
  if phase == "fall moves" then return text("Fall {year}, moves", values) end
  if phase == "fall retreats" then return text("Fall {year}, retreats", values) end
  if phase == "winter builds" then return text("Winter {year}, builds", values) end
  return text("The end, {year}", values)
end

return phases
