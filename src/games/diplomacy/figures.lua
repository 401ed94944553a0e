-- The pieces and signs that the map and its key are drawn with.

local figures = {}

-- Blue is left to the sea. Each power has an emblem too, for readers who cannot tell hues apart.
figures.hues = { "red", "pink", "teal", "orange", "green", "purple", "yellow" }

-- These fit a circle of radius 10: a bar, cross, pillar, diamond, triangle, star and crescent.
local EMBLEMS = {
  { -10, -3, 10, -3, 10, 3, -10, 3 },
  { -9, -2, -2, -2, -2, -9, 2, -9, 2, -2, 9, -2, 9, 2, 2, 2, 2, 9, -2, 9, -2, 2, -9, 2 },
  { -3, -9, 3, -9, 3, 9, -3, 9 },
  { 0, -10, 8, 0, 0, 10, -8, 0 },
  { 0, -9, 9, 7, -9, 7 },
  { 0, -10, 2, -3, 10, -3, 4, 2, 6, 9, 0, 5, -6, 9, -4, 2, -10, -3, -2, -3 },
  { 6, -8, 0, -9, -6, -6, -8, 0, -6, 6, 0, 9, 6, 8, 0, 5, -2, 0, 0, -5 },
}
local SHIP = { -22, -8, -6, -8, -6, -19, 10, -8, 22, -8, 13, 14, -13, 14 }
local WAVE = { -21, 2, -14, -2, -7, 2, 0, -2, 7, 2, 14, -2, 21, 2 }
local ARMY_RADIUS = 16

---@param shape Path
---@param at Path
---@param scale number
---@return Path
local function placed(shape, at, scale)
  local path = {}
  for i, number in ipairs(shape) do path[i] = at[2 - i % 2] + number * scale end
  return path
end

---An army is round, and a fleet is a ship. Without a seat it is grey.
---@param canvas Picture
---@param at Path
---@param kind Kind
---@param seat integer?
---@param scale number?
function figures.unit(canvas, at, kind, seat, scale)
  scale = scale or 1
  local paint = { fill = figures.hues[seat] or "grey", stroke = "text", width = 1.5 }
  if kind == "A" then
    canvas:circle(at[1], at[2], ARMY_RADIUS * scale, paint)
  else
    canvas:polygon(placed(SHIP, at, scale), paint)
    at, scale = { at[1], at[2] + 3 * scale }, scale * 0.9
  end
  if seat then canvas:polygon(placed(EMBLEMS[seat], at, scale), { fill = "white" }) end
end

---@param canvas Picture
---@param at Path
---@param owner integer?
function figures.centre(canvas, at, owner)
  local paint = owner and { fill = figures.hues[owner] } or { fill = "paper", stroke = "text", width = 2 }
  local half = owner and 9 or 7
  canvas:box(at[1] - half, at[2] - half, 2 * half, 2 * half, paint)
  if owner then canvas:polygon(placed(EMBLEMS[owner], at, 0.7), { fill = "white" }) end
end

---@param canvas Picture
---@param at Path
---@param ink string
---@param is_dashed boolean?
function figures.ring(canvas, at, ink, is_dashed)
  canvas:circle(at[1], at[2], 23, { stroke = ink, width = 3, dashed = is_dashed })
end

---Marks an order that failed, or a unit that is gone. The pale edge sets it off from any hue.
---@param canvas Picture
---@param at Path
---@param reach number
function figures.cross(canvas, at, reach)
  local path = placed({ -1, -1, 1, 1, 0, 0, -1, 1, 1, -1 }, at, reach)
  canvas:line(path, { stroke = "paper", width = 7 })
  canvas:line(path, { stroke = "danger", width = 3.5 })
end

---@param canvas Picture
---@param at Path of the new unit
function figures.built(canvas, at)
  local badge = { at[1] + 17, at[2] + 13 }
  canvas:circle(badge[1], badge[2], 10, { fill = "paper", stroke = "good", width = 2 })
  canvas:line(placed({ -1, 0, 1, 0, 0, 0, 0, -1, 0, 1 }, badge, 5), { stroke = "good", width = 3 })
end

---@param canvas Picture
---@param at Path of the fleet that convoys
---@param ink string
function figures.wave(canvas, at, ink)
  canvas:line(placed(WAVE, { at[1], at[2] + 21 }, 1), { stroke = ink, width = 3 })
end

---@param canvas Picture
---@param from Path
---@param to Path
---@param ink string
function figures.support(canvas, from, to, ink)
  canvas:line({ from[1], from[2], to[1], to[2] }, { stroke = ink, width = 3, dashed = true })
  canvas:circle(to[1], to[2], 5, { fill = "paper", stroke = ink, width = 3 })
end

---@param canvas Picture
---@param from Path
---@param to Path
---@param ink string
---@param is_retreat boolean?
function figures.arrow(canvas, from, to, ink, is_retreat)
  canvas:arrow(from[1], from[2], to[1], to[2], { stroke = ink, width = 3.5, dashed = is_retreat })
end

---A dislodged unit is small, and stands in a ring.
---@param canvas Picture
---@param at Path
---@param kind Kind
---@param seat integer?
function figures.dislodged(canvas, at, kind, seat)
  canvas:circle(at[1], at[2], 18, { fill = "paper", stroke = "danger", width = 3 })
  figures.unit(canvas, at, kind, seat, 0.7)
end

return figures
