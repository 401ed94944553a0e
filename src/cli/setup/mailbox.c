#include "cli/setup/mailbox.h"

#include <stdio.h>
#include <string.h>

#include "base/address.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/setup/doctor.h"
#include "cli/setup/passwords.h"
#include "daemon/transports.h"
#include "mail/imap/imap.h"

/* For a provider whose limit we do not know. */
#define CAUTIOUS_QUOTA "200"

/* What `init --mailbox` knows of the big mail providers. */
struct provider {
	const char *name;
	const char *domains; /* with spaces between */
	const char *smtp_url, *imap_url;
	const char *daily_quota; /* below the provider's own, to leave the owner some */
	bool plus_addresses;
	const char *advice; /* how to get an app password */
	bool takes_only_tokens;
};

static const struct provider providers[] = {
	{"Gmail", "gmail.com googlemail.com", "smtps://smtp.gmail.com", "imaps://imap.gmail.com",
	 "450", true,
	 "Turn on 2-Step Verification, then make one at https://myaccount.google.com/apppasswords"},
	{"Outlook.com", "outlook.com hotmail.com hotmail.co.uk live.com msn.com",
	 "smtp://smtp-mail.outlook.com:587", "imaps://outlook.office365.com", "250", true, NULL,
	 true},
	{"Yahoo Mail", "yahoo.com yahoo.co.uk ymail.com rocketmail.com",
	 "smtps://smtp.mail.yahoo.com", "imaps://imap.mail.yahoo.com", "200", false,
	 "Make one on your account's Security page"},
	{"AOL Mail", "aol.com", "smtps://smtp.aol.com", "imaps://imap.aol.com", "200", false,
	 "Make one on your account's Security page"},
	{"iCloud Mail", "icloud.com me.com mac.com", "smtp://smtp.mail.me.com:587",
	 "imaps://imap.mail.me.com", "900", true,
	 "Make an app-specific password under Sign-In and Security in your Apple account"},
	{"Fastmail", "fastmail.com fastmail.fm", "smtps://smtp.fastmail.com",
	 "imaps://imap.fastmail.com", "2000", true,
	 "Make one under Settings, Privacy & Security, with access to IMAP and SMTP"},
	{"Yandex Mail", "yandex.com yandex.ru ya.ru", "smtps://smtp.yandex.com",
	 "imaps://imap.yandex.com", "250", true,
	 "Allow IMAP in the mail settings, then make one under Security in your Yandex ID"},
	{"Mail.ru", "mail.ru inbox.ru list.ru bk.ru", "smtps://smtp.mail.ru",
	 "imaps://imap.mail.ru", "200", false,
	 "Make a password for external applications in the security settings"},
	{"GMX", "gmx.com", "smtp://mail.gmx.com:587", "imaps://imap.gmx.com", "100", false,
	 "Allow IMAP in the mail settings, then make one in the security settings"},
	{"GMX", "gmx.net gmx.de gmx.at gmx.ch", "smtp://mail.gmx.net:587", "imaps://imap.gmx.net",
	 "100", false, "Allow IMAP in the mail settings, then make one in the security settings"},
};

/* Returns NULL for a domain that we do not know. */
static const struct provider *provider_find(struct arena *arena, const char *domain)
{
	for (size_t i = 0; i < COUNT_OF(providers); i++)
		if (strings_contain(text_words(arena, providers[i].domains), domain))
			return &providers[i];
	return NULL;
}

static void set_for_both(struct arena *arena, struct facts *settings, const char *key,
			 const char *value)
{
	value = password_spell(arena, value);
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
		log_error(
			"%s takes no passwords from programs: give --token-command with a command "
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

	const char *password =
		password_ask(arena, has_login ? "App password (Enter keeps the present login): "
					      : "App password: ");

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
	if (!config_load(arena,
			 text_format(arena, "%s/" CONFIG_NAME, arguments_service_dir(arguments)),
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
	puts(MAILBOX_WARNING "\n");
	if (!token_command)
		return add_password(arena, address, provider, &present, settings);
	set_for_both(arena, settings, "token_command", token_command);
	set_for_both(arena, settings, "password", "");
	return true;
}

bool mailbox_adopt(const struct service_dir *service_dir, bool may_connect)
{
	const struct account *smtp = NULL, *imap = NULL;
	const char *fault = transports_account(service_dir, "smtp", &smtp);

	if (!fault)
		fault = transports_account(service_dir, "imap", &imap);
	if (fault)
		log_error("%s", fault);
	return !fault && (!imap || imap_note_end(&service_dir->service, imap, may_connect));
}
