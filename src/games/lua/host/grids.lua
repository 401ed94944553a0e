-- Boards of squares and of hexes, as regions that fill a phone's width.

local grids = {}

local WIDTH, MARGIN, LARGEST_CELL, MOST_COLUMNS = 640, 10, 150, 26

---@param columns integer
---@param rows integer
---@param cell number
---@param place fun(region: Cell) gives it its centre and corners
---@param steps fun(row: integer): integer[][] to its neighbours
---@return Grid
local function build(columns, rows, cell, place, steps)
  if columns < 1 or columns > MOST_COLUMNS or rows < 1 then error("a grid has 1 to 26 columns") end

  ---@param column integer
  ---@param row integer
  ---@return string?
  local function name_of(column, row)
    if column < 1 or column > columns or row < 1 or row > rows then return nil end
    return string.char(96 + column) .. row
  end

  local grid = { names = {}, at = {}, cell = cell, width = WIDTH, height = 0 }
  for row = 1, rows do
    for column = 1, columns do
      local region = { name = name_of(column, row), column = column, row = row, neighbours = {} }
      for _, step in ipairs(steps(row)) do
        region.neighbours[#region.neighbours + 1] = name_of(column + step[1], row + step[2])
      end
      place(region)
      for index = 2, #region.corners, 2 do
        grid.height = math.max(grid.height, math.ceil(region.corners[index]) + MARGIN)
      end
      grid[#grid + 1], grid.names[#grid + 1], grid.at[region.name] = region, region.name, region
    end
  end
  return grid
end

---@param columns integer
---@param rows integer
---@return Grid
function grids.squares(columns, rows)
  local cell = math.min((WIDTH - 2 * MARGIN) // columns, LARGEST_CELL)
  return build(columns, rows, cell, function(region)
    local x = (WIDTH - columns * cell) / 2 + (region.column - 1) * cell
    local y = MARGIN + (rows - region.row) * cell
    region.x, region.y = x + cell / 2, y + cell / 2
    region.corners = { x, y, x + cell, y, x + cell, y + cell, x, y + cell }
  end, function() return { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } } end)
end

--- Even rows stand half a cell to the right.
---@param columns integer
---@param rows integer
---@return Grid
function grids.hexes(columns, rows)
  local cell = math.min((WIDTH - 2 * MARGIN) // (columns + 0.5), LARGEST_CELL)
  local half, radius = cell / 2, cell / math.sqrt(3)
  return build(columns, rows, cell, function(region)
    local x = (WIDTH - (columns + 0.5) * cell) / 2 + region.column * cell - region.row % 2 * half
    local y = MARGIN + radius + (rows - region.row) * radius * 1.5
    region.x, region.y = x, y
    region.corners = {
      x, y - radius, x + half, y - radius / 2, x + half, y + radius / 2,
      x, y + radius, x - half, y + radius / 2, x - half, y - radius / 2,
    }
  end, function(row)
    local left = -(row % 2)
    return { { left + 1, 1 }, { 1, 0 }, { left + 1, -1 }, { left, -1 }, { -1, 0 }, { left, 1 } }
  end)
end

return grids
