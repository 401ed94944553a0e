#include "daemon/site.h"

const char *site_url(const struct service_dir *service_dir, int port)
{
	if (service_dir->service.public_url)
		return service_dir->service.public_url;
	return server_url(service_dir->arena, config_text(&service_dir->config, "web listen"),
			  port);
}

struct server *site_start(const struct service_dir *service_dir, const struct demo *demo,
			  int listener)
{
	struct site *site = NEW(service_dir->arena, struct site);

	*site = (struct site){
		.service = &service_dir->service,
		.connections = config_number(&service_dir->config, "web connections"),
		.idle_seconds = config_number(&service_dir->config, "web timeout"),
		.cookie_seconds = config_number(&service_dir->config, "web stay_signed_in"),
		.requests = demo ? NULL
				 : rate_limit_new(service_dir->arena,
						  config_number(&service_dir->config,
								"web requests_per_minute"),
						  MINUTE),
		.links = rate_limit_new(service_dir->arena,
					config_number(&service_dir->config, "web links_per_hour"),
					HOUR),
		.proxies = config_networks(&service_dir->config, "web proxies"),
		.metrics_token = config_text(&service_dir->config, "web metrics_token"),
		.demo = demo,
	};
	return server_start(site, listener);
}
