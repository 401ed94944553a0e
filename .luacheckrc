std = "lua54"
max_line_length = 120

-- What a game can use: see "What a script cannot do" in doc/developers/lua-games.md.
stds.game = { read_globals = {
  "tell", "reveal", "text", "player", "spelt", "range", "shuffle", "picture", "hue", "squares", "hexes",
} }
local game = { std = "lua54+game", not_globals = {
  "_G", "collectgarbage", "coroutine", "debug", "dofile", "getmetatable", "io", "load", "loadfile",
  "os", "package", "pcall", "print", "rawequal", "rawget", "rawlen", "rawset", "warn", "xpcall",
} }

files["src/games"] = game
files["tests"] = game
files["src/games/lua/host"] = { std = "lua54", read_globals = { "pcall" } }
files["**/*.d.lua"] = { allow_defined_top = true, unused_args = false, std = "lua54", ignore = { "131" } }
