-- A game for Turnpost. It works as it is: change one thing at a time, and run
-- `turnpost game check` on this file after each. The reference is developers/lua-games.md.
--
-- The rules so far: everyone is dealt three secret cards. In each round, all play one at once, and
-- the highest scores a point.

---@type Game
return {
  title = "NEW GAME",
  summary = "Spend your secret cards to win the most rounds.",
  players = { 2, 6 }, -- the least and the most
  -- With `turns = true`, seats take turns, and `resolve` gets one order at a time.

  -- What a game master can set. Your functions find it in `state.options`.
  options = { { name = "cards", default = 3, from = 1, to = 9, label = "Cards in a hand" } },

  -- Who sees each part of the state. Whatever is not listed here is secret from every player.
  shown = {
    round = "all",
    ["score SEAT"] = "all",
    ["hand SEAT"] = "SEAT", -- each seat sees its own
  },

  -- What players can send. A word in capitals is a blank: a "number", a "seat", a "text" or a
  -- list of words. Menus, refusals and a random bot all follow from this.
  blanks = { CARD = "number" },
  orders = {
    {
      "play CARD",
      label = "Your card for this round",
      -- The values that CARD can take now. A view has only what its reader may see.
      card = function(view) return view.hand[view.seat] end,
    },
  },

  -- Fills in the first position. Seats are numbered from 1.
  start = function(state)
    state.round = 1
    for seat = 1, state.seats do
      local deck = shuffle({ 1, 2, 3, 4, 5, 6, 7, 8, 9 })
      state.hand[seat] = table.move(deck, 1, state.options.cards, 1, {})
      table.sort(state.hand[seat])
      state.score[seat] = 0
    end
  end,

  -- Ends a phase. Each order is legal, and looks like { name = "play", seat = 2, card = 7 }.
  -- A seat that sent nothing has none.
  resolve = function(state, orders)
    local highest = 0
    for _, order in ipairs(orders) do
      local hand = state.hand[order.seat]
      for place = #hand, 1, -1 do
        if hand[place] == order.card then table.remove(hand, place) end
      end
      highest = math.max(highest, order.card)
      tell("all", "{Who} played {card}.", { who = player(order.seat), card = order.card })
    end
    for _, order in ipairs(orders) do
      if order.card == highest then state.score[order.seat] = state.score[order.seat] + 1 end
    end

    if state.round < state.options.cards then
      state.round = state.round + 1
      return
    end
    state.winners = {} -- setting this ends the game
    for seat, score in ipairs(state.score) do
      if score == math.max(table.unpack(state.score)) then table.insert(state.winners, seat) end
    end
  end,

  -- The rest is optional. This words what everyone sees.
  describe = function(view)
    local scores = { "Scores" } -- a heading, and then rows
    for seat, score in ipairs(view.score) do table.insert(scores, { player(seat), score }) end
    return { title = text("Round {round}", { round = view.round }), position = { scores } }
  end,

  -- And this words what only one seat knows.
  secrets = function(view)
    return { text("Your cards: {cards}.", { cards = table.concat(view.hand[view.seat], ", ") }) }
  end,
}
