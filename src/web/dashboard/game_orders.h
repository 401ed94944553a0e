/* Forms for the orders that a game takes from its game master, made from the game's own menus. */
#ifndef TURNPOST_WEB_DASHBOARD_GAME_ORDERS_H
#define TURNPOST_WEB_DASHBOARD_GAME_ORDERS_H

#include "web/http/exchange.h"

/* Adds a group of controls for each menu. `draft`, unless NULL, is a form that was refused. */
void game_orders_put(const struct exchange *exchange, json_t *values, const json_t *draft);

/* The order that one of those forms spells, or NULL if the form is another. */
const char *game_orders_read(const struct exchange *exchange);

#endif
