#include "cli/transports.h"

#include <errno.h>
#include <glib.h>

#include "base/log.h"
#include "mail/in/imap.h"
#include "mail/in/lmtp.h"
#include "mail/out/maildir.h"
#include "mail/out/sender.h"
#include "mail/pruner.h"

static const char *setting(const struct home *home, const char *section, const char *key)
{
	return config_text(&home->config, text_format(home->arena, "%s %s", section, key));
}

const char *transports_account(const struct home *home, const char *section,
			       const struct account **account)
{
	struct account_settings settings = {
		.protocol = section,
		.url = setting(home, section, "url"),
		.user = setting(home, section, "user"),
		.password = setting(home, section, "password"),
		.token_command = setting(home, section, "token_command"),
		.starttls = setting(home, section, "starttls"),
		.ca_file = setting(home, section, "ca_file"),
		.default_user = config_text(&home->config, "mail address"),
	};

	*account = NULL;
	if (settings.ca_file && *settings.ca_file != '/')
		settings.ca_file =
			text_format(home->arena, "%s/%s", home->folder, settings.ca_file);
	if (!settings.url)
		return NULL;

	struct account *read = NEW(home->arena, struct account);
	const char *fault = account_read(home->arena, &settings, read);

	if (fault)
		return text_format(home->arena, "[%s] %s", section, fault);
	*account = read;
	return NULL;
}

static const char *start_senders(struct daemon *daemon, struct home *home)
{
	struct senders *senders = NEW(home->arena, struct senders);
	const char *fault = transports_account(home, "smtp", &senders->account);
	int64_t threads = 1;

	if (fault)
		return fault;
	if (config_is_on(&home->config, "smtp paused")) {
		log_info("[smtp] paused is on: this daemon sends no mail");
		return NULL;
	}
	senders->service = &home->service;
	senders->maildir = text_format(home->arena, "%s/mail", home->folder);
	senders->daily_quota = config_number(&home->config, "smtp daily_quota");
	senders->give_up_seconds = config_number(&home->config, "smtp give_up_after");
	pthread_mutex_init(&senders->outage.lock, NULL);
	if (senders->account)
		threads = config_number(&home->config, "smtp connections");
	else if (!maildir_create(home->arena, senders->maildir))
		return text_format(home->arena, "cannot make %s: %s", senders->maildir,
				   g_strerror(errno));
	while (threads--)
		daemon_add_thread(daemon, sender_run, senders);
	return NULL;
}

static const char *start_lmtp(struct daemon *daemon, struct home *home)
{
	const char *listen = config_text(&home->config, "lmtp listen");

	if (!listen)
		return NULL;

	struct lmtp_server *server = NEW(home->arena, struct lmtp_server);
	const char *fault = lmtp_place_read(home->arena, listen, home->folder, &server->place);

	if (fault)
		return text_format(home->arena, "[lmtp] listen %s", fault);
	server->service = &home->service;
	server->max_connections = (size_t)config_number(&home->config, "lmtp connections");
	server->timeout = (double)config_number(&home->config, "lmtp timeout");
	server->listening = lmtp_place_listen(&server->place);
	if (server->listening < 0)
		return text_format(home->arena, "cannot listen for LMTP on %s: %s", listen,
				   g_strerror(errno));
	daemon_add_thread(daemon, lmtp_run, server);
	return NULL;
}

static const char *start_imap(struct daemon *daemon, struct home *home)
{
	struct imap_polling *polling = NEW(home->arena, struct imap_polling);
	const char *fault = transports_account(home, "imap", &polling->account);

	polling->service = &home->service;
	polling->interval = (double)config_number(&home->config, "imap interval");
	if (polling->account)
		daemon_add_thread(daemon, imap_run, polling);
	return fault;
}

static void start_pruner(struct daemon *daemon, struct home *home)
{
	struct pruner pruner = {&home->service, config_number(&home->config, "mail keep")};

	daemon_add_thread(daemon, pruner_run, arena_copy(home->arena, &pruner, sizeof pruner));
}

bool transports_start(struct daemon *daemon, struct home *home)
{
	const char *fault = start_lmtp(daemon, home);

	if (!fault)
		fault = start_imap(daemon, home);
	if (!fault)
		fault = start_senders(daemon, home);
	if (fault)
		log_error("%s", fault);
	else
		start_pruner(daemon, home);
	return !fault;
}
