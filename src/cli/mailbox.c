#include "cli/mailbox.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/address.h"
#include "base/log.h"
#include "cli/doctor.h"
#include "cli/providers.h"
#include "cli/transports.h"
#include "mail/in/imap.h"

/* For a provider whose limit we do not know. */
#define CAUTIOUS_QUOTA "200"

static struct termios usual_terminal;

static void restore_echo_and_end(int signal_number)
{
	/* NOLINTNEXTLINE(bugprone-signal-handler): POSIX lists tcsetattr as safe here. */
	tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
	signal(signal_number, SIG_DFL);
	raise(signal_number);
}

static const char *ask_without_echo(struct arena *arena, const char *question)
{
	bool is_terminal = tcgetattr(STDIN_FILENO, &usual_terminal) == 0;
	struct termios silent = usual_terminal;
	struct buffer line = {arena};

	silent.c_lflag &= ~(tcflag_t)ECHO;
	if (is_terminal) {
		signal(SIGINT, restore_echo_and_end);
		tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
	}
	fputs(question, stdout);
	fflush(stdout);
	for (int typed; (typed = getchar()) != EOF && typed != '\n';)
		if (typed != '\r')
			buffer_format(&line, "%c", typed);
	if (is_terminal) {
		tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
		signal(SIGINT, SIG_DFL);
	}
	puts("\n");
	return buffer_text(&line);
}

static void set_for_both(struct arena *arena, struct facts *settings, const char *key,
			 const char *value)
{
	/* The configuration would drop spaces and quotes at the ends of a bare value. */
	if (*value && (strchr(" \t\"'", *value) || strchr(" \t", value[strlen(value) - 1])))
		value = text_format(arena, "\"%s\"", value);
	facts_set(arena, settings, text_format(arena, "smtp %s", key), value);
	facts_set(arena, settings, text_format(arena, "imap %s", key), value);
}

/* Asks for a password. With none given, the one that the configuration or a URL has will do. */
static bool add_password(struct arena *arena, const char *address, const struct provider *provider,
			 const struct config *present, struct facts *settings)
{
	const char *url = facts_get(settings, "imap url");
	bool has_login = config_text(present, "imap password") ||
			 config_text(present, "imap token_command") || (url && strchr(url, '@'));

	if (provider && provider->takes_only_tokens && !has_login) {
		log_error("%s takes no passwords from programs: give --token-command with a command "
			  "that prints an OAuth token",
			  provider->name);
		return false;
	}
	printf("Turnpost signs in to %s as a mail program does. Most providers want an app\n"
	       "password for that: one made for a single program, which you can revoke by itself.\n",
	       address);
	if (provider && provider->advice)
		printf("%s: %s\n", provider->name, provider->advice);
	printf("It is kept in %s, which only you can read.\n\n", present->path);

	const char *password = ask_without_echo(
		arena, has_login ? "App password (Enter keeps the present login): " : "App password: ");

	if (*password) {
		set_for_both(arena, settings, "password", password);
		set_for_both(arena, settings, "token_command", "");
	} else if (!has_login) {
		log_error("no password was given: type one, or pipe it in");
	}
	return *password || has_login;
}

/* What the operator has set for this same mailbox stands. */
static bool add_servers(struct arena *arena, const struct provider *provider,
			const struct config *present, struct facts *settings)
{
	const struct fact usual[] = {
		{"smtp url", provider ? provider->smtp_url : NULL},
		{"imap url", provider ? provider->imap_url : NULL},
		{"smtp daily_quota", provider ? provider->daily_quota : CAUTIOUS_QUOTA},
		{"mail plus_addresses", !provider || provider->plus_addresses ? "on" : "off"},
	};

	for (size_t i = 0; i < COUNT_OF(usual); i++) {
		if (facts_get(settings, usual[i].key) || facts_get(&present->values, usual[i].key))
			continue;
		if (!usual[i].value) {
			log_error("this provider's servers are not known: add --smtp smtps://HOST "
				  "and --imap imaps://HOST, from its help pages");
			return false;
		}
		facts_add(arena, settings, usual[i].key, usual[i].value);
	}
	return true;
}

bool mailbox_add_settings(const struct arguments *arguments, struct facts *settings)
{
	struct arena *arena = arguments->arena;
	const char *address = address_read(arena, arguments_flag(arguments, "mailbox"));
	const char *token_command = arguments_flag(arguments, "token-command");
	struct config present;

	if (!address || facts_get(settings, "mail address")) {
		log_error("--mailbox takes a mail address, and stands in place of --address");
		return false;
	}
	if (!config_load(arena, text_format(arena, "%s/" CONFIG_NAME, home_folder(arguments)),
			 &present))
		return false;

	const struct provider *provider = provider_find(arena, address_domain(address));
	const char *earlier = facts_get(&present.values, "mail address");

	if (earlier && !text_equal(earlier, address)) {
		present.values.count = 0;
		set_for_both(arena, settings, "user", "");
	}
	facts_add(arena, settings, "mail address", address);
	if (!add_servers(arena, provider, &present, settings))
		return false;
	puts(SENT_FOLDER_WARNING "\n");
	if (!token_command)
		return add_password(arena, address, provider, &present, settings);
	set_for_both(arena, settings, "token_command", token_command);
	set_for_both(arena, settings, "password", "");
	return true;
}

bool mailbox_adopt(const struct home *home, bool may_connect)
{
	const struct account *smtp = NULL, *imap = NULL;
	const char *fault = transports_account(home, "smtp", &smtp);

	if (!fault)
		fault = transports_account(home, "imap", &imap);
	if (fault)
		log_error("%s", fault);
	return !fault && (!imap || imap_note_end(&home->service, imap, may_connect));
}
