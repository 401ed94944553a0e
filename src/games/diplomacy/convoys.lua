-- Finds where chains of fleets can carry an army.
local provinces = require "provinces"

local convoys = {}

---@alias Carries fun(sea: string): any whether a sea can be a link of the chain

---@param from string
---@param carries Carries
---@return table<string, true> shores where an army can land
---@return table<string, string> before the link before each of them, and before each sea on the way
function convoys.landings(from, carries)
  local shores, before, queue = {}, {}, { from }
  for _, link in ipairs(queue) do
    for _, id in ipairs(link == from and provinces.at[from].seas or provinces.at[link].neighbours) do
      if not before[id] and id ~= from then
        if provinces.at[id].terrain ~= "sea" then
          before[id], shores[id] = link, true
        elseif carries(id) then
          before[id], queue[#queue + 1] = link, id
        end
      end
    end
  end
  return shores, before
end

---The landings of the chains that pass through one sea, and through none twice.
---@param from string
---@param through string
---@param carries Carries
---@return table<string, true>
function convoys.landings_through(from, through, carries)
  local shores, used = {}, {}
  ---@param link string
  local function extend(link)
    used[link] = true
    if used[through] then
      for _, id in ipairs(provinces.at[link].neighbours) do
        if provinces.at[id].terrain == "coast" and id ~= from then shores[id] = true end
      end
    end
    for _, sea in ipairs(provinces.at[link].seas) do
      if not used[sea] and carries(sea) then extend(sea) end
    end
    used[link] = nil
  end
  extend(from)
  return shores
end

return convoys
