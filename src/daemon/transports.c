#include "daemon/transports.h"

#include <errno.h>
#include <glib.h>

#include "base/log.h"
#include "daemon/pruner.h"
#include "mail/imap/imap.h"
#include "mail/lmtp/lmtp.h"
#include "mail/out/maildir.h"
#include "mail/out/sender.h"

static const char *setting(const struct service_dir *service_dir, const char *section,
			   const char *key)
{
	return config_text(&service_dir->config,
			   text_format(service_dir->arena, "%s %s", section, key));
}

const char *transports_account(const struct service_dir *service_dir, const char *section,
			       const struct account **account)
{
	struct account_settings settings = {
		.protocol = section,
		.url = setting(service_dir, section, "url"),
		.user = setting(service_dir, section, "user"),
		.password = setting(service_dir, section, "password"),
		.token_command = setting(service_dir, section, "token_command"),
		.starttls = setting(service_dir, section, "starttls"),
		.ca_file = setting(service_dir, section, "ca_file"),
		.default_user = config_text(&service_dir->config, "mail address"),
	};

	*account = NULL;
	if (settings.ca_file && *settings.ca_file != '/')
		settings.ca_file = text_format(service_dir->arena, "%s/%s", service_dir->folder,
					       settings.ca_file);
	if (!settings.url)
		return NULL;

	struct account *read = NEW(service_dir->arena, struct account);
	const char *fault = account_read(service_dir->arena, &settings, read);

	if (fault)
		return text_format(service_dir->arena, "[%s] %s", section, fault);
	*account = read;
	return NULL;
}

static const char *start_senders(struct threads *threads, struct service_dir *service_dir)
{
	struct senders *senders = NEW(service_dir->arena, struct senders);
	const char *fault = transports_account(service_dir, "smtp", &senders->account);
	int64_t count = 1;

	if (fault)
		return fault;
	if (config_is_on(&service_dir->config, "smtp paused")) {
		log_info("[smtp] paused is on: this daemon sends no mail");
		return NULL;
	}
	senders->service = &service_dir->service;
	senders->maildir = text_format(service_dir->arena, "%s/mail", service_dir->folder);
	senders->daily_quota = config_number(&service_dir->config, "smtp daily_quota");
	senders->give_up_seconds = config_number(&service_dir->config, "smtp give_up_after");
	pthread_mutex_init(&senders->outage.lock, NULL);
	if (senders->account)
		count = config_number(&service_dir->config, "smtp connections");
	else if (!maildir_create(service_dir->arena, senders->maildir))
		return text_format(service_dir->arena, "cannot make %s: %s", senders->maildir,
				   g_strerror(errno));
	while (count--)
		threads_add(threads, sender_run, senders);
	return NULL;
}

static const char *start_lmtp(struct threads *threads, struct service_dir *service_dir)
{
	const char *listen = config_text(&service_dir->config, "lmtp listen");

	if (!listen)
		return NULL;

	struct lmtp_server *server = NEW(service_dir->arena, struct lmtp_server);
	const char *fault =
		lmtp_place_read(service_dir->arena, listen, service_dir->folder, &server->place);

	if (fault)
		return text_format(service_dir->arena, "[lmtp] listen %s", fault);
	server->service = &service_dir->service;
	server->max_connections = (size_t)config_number(&service_dir->config, "lmtp connections");
	server->timeout = (double)config_number(&service_dir->config, "lmtp timeout");
	server->listening = lmtp_place_listen(&server->place);
	if (server->listening < 0)
		return text_format(service_dir->arena, "cannot listen for LMTP on %s: %s", listen,
				   g_strerror(errno));
	threads_add(threads, lmtp_run, server);
	return NULL;
}

static const char *start_imap(struct threads *threads, struct service_dir *service_dir)
{
	struct imap_polling *polling = NEW(service_dir->arena, struct imap_polling);
	const char *fault = transports_account(service_dir, "imap", &polling->account);

	polling->service = &service_dir->service;
	polling->interval = (double)config_number(&service_dir->config, "imap interval");
	if (polling->account)
		threads_add(threads, imap_run, polling);
	return fault;
}

static void start_pruner(struct threads *threads, struct service_dir *service_dir)
{
	struct pruner pruner = {&service_dir->service,
				config_number(&service_dir->config, "mail keep")};

	threads_add(threads, pruner_run, arena_copy(service_dir->arena, &pruner, sizeof pruner));
}

bool transports_start(struct threads *threads, struct service_dir *service_dir)
{
	const char *fault = start_lmtp(threads, service_dir);

	if (!fault)
		fault = start_imap(threads, service_dir);
	if (!fault)
		fault = start_senders(threads, service_dir);
	if (fault)
		log_error("%s", fault);
	else
		start_pruner(threads, service_dir);
	return !fault;
}
