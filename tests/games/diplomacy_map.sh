#!/bin/sh
set -eu
LUA_PATH="$SOURCE_DIR/src/games/diplomacy/?.lua" exec lua5.4 "$SOURCE_DIR/tests/games/diplomacy_map.lua"
