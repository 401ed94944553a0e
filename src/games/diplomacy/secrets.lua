-- What only the reader knows, besides the orders that the host shows them.

---@param view Position
---@return Words[]
return function(view)
  for _, order in ipairs(view.sheet or {}) do
    if order.name == "draw" then return { text("You are voting for a draw in this phase.") } end
  end
  return {}
end
