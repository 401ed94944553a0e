/* The HTTP server: a thread for each connection. */
#ifndef TURNPOST_WEB_SERVER_H
#define TURNPOST_WEB_SERVER_H

#include "web/http/site.h"

struct server;

/* Returns a listening socket, or -1 with the cause in errno. Port 0 takes any that is free. */
int server_listen(const char *address, int port);
int server_port(int listener);
/* How a browser on this machine reaches that address, with no final slash. */
const char *server_url(struct arena *arena, const char *address, int port);

/* Takes over the socket. The site must outlive the server. Returns NULL after logging why not. */
struct server *server_start(const struct site *site, int listener);
/* Waits for the requests in hand. Takes NULL. */
void server_stop(struct server *server);

#endif
