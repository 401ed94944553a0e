#include "cli/site.h"

const char *site_url(const struct home *home, int port)
{
	if (home->service.public_url)
		return home->service.public_url;
	return server_url(home->arena, config_text(&home->config, "web listen"), port);
}

struct server *site_start(const struct home *home, const struct demo *demo, int listener)
{
	struct site *site = NEW(home->arena, struct site);

	*site = (struct site){
		.service = &home->service,
		.connections = config_number(&home->config, "web connections"),
		.idle_seconds = config_number(&home->config, "web timeout"),
		.cookie_seconds = config_number(&home->config, "web stay_signed_in"),
		.metrics_token = config_text(&home->config, "web metrics_token"),
		.demo = demo,
	};
	return server_start(site, listener);
}
