#include "cli/providers.h"

static const struct provider providers[] = {
	{"Gmail", "gmail.com googlemail.com", "smtps://smtp.gmail.com", "imaps://imap.gmail.com",
	 "450", true,
	 "Turn on 2-Step Verification, then make one at https://myaccount.google.com/apppasswords"},
	{"Outlook.com", "outlook.com hotmail.com hotmail.co.uk live.com msn.com",
	 "smtp://smtp-mail.outlook.com:587", "imaps://outlook.office365.com", "250", true, NULL, true},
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
	{"Mail.ru", "mail.ru inbox.ru list.ru bk.ru", "smtps://smtp.mail.ru", "imaps://imap.mail.ru",
	 "200", false, "Make a password for external applications in the security settings"},
	{"GMX", "gmx.com", "smtp://mail.gmx.com:587", "imaps://imap.gmx.com", "100", false,
	 "Allow IMAP in the mail settings, then make one in the security settings"},
	{"GMX", "gmx.net gmx.de gmx.at gmx.ch", "smtp://mail.gmx.net:587", "imaps://imap.gmx.net",
	 "100", false, "Allow IMAP in the mail settings, then make one in the security settings"},
};

const struct provider *provider_find(struct arena *arena, const char *domain)
{
	for (size_t i = 0; i < COUNT_OF(providers); i++)
		if (strings_contain(text_words(arena, providers[i].domains), domain))
			return &providers[i];
	return NULL;
}
