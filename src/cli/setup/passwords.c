#include "cli/setup/passwords.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/log.h"

static struct termios usual_terminal;

static void restore_echo_and_end(int signal_number)
{
	/* NOLINTNEXTLINE(bugprone-signal-handler): POSIX lists tcsetattr as safe here. */
	tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
	signal(signal_number, SIG_DFL);
	raise(signal_number);
}

const char *password_ask(struct arena *arena, const char *question)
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

const char *password_spell(struct arena *arena, const char *password)
{
	if (*password &&
	    (strchr(" \t\"'", *password) || strchr(" \t", password[strlen(password) - 1])))
		return text_format(arena, "\"%s\"", password);
	return password;
}

static const char *replace(struct arena *arena, const char *line, const char *pattern,
			   const char *by)
{
	GRegex *regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
	const char *changed =
		arena_adopt(arena, g_regex_replace(regex, line, -1, 0, by, 0, NULL), g_free);

	g_regex_unref(regex);
	return changed;
}

const char *passwords_take_out(struct arena *arena, const char *text, struct strings *sections)
{
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	const char *section = "";

	FOR_EACH (line, lines) {
		const char *plain = text_lower(arena, text_trim(arena, *line));
		const char *bare =
			replace(arena, *line, "^([\\s#;]*password\\s*=)\\s*\\S.*", "\\1");

		bare = replace(arena, bare, "(://[^:/\\s]*):[^/\\s]*@", "\\1@");
		if (*plain == '[')
			section = text_trim(arena,
					    text_slice(arena, plain + 1, strcspn(plain + 1, "]")));
		if (text_equal(section, "database"))
			bare = replace(arena, bare, "password\\s*=\\s*('[^']*'|[^\\s&]*)", "");
		if (!text_equal(bare, *line) && !strchr("#;", *plain) &&
		    (text_equal(section, "smtp") || text_equal(section, "imap")) &&
		    !strings_contain(*sections, section))
			PUSH(arena, *sections, section);
		*line = bare;
	}
	return strings_join(arena, lines, "\n");
}

bool passwords_ask_again(struct arena *arena, struct strings sections, struct facts *settings)
{
	const char *previous = NULL;

	FOR_EACH (section, sections) {
		const char *protocol = arena_adopt(arena, g_ascii_strup(*section, -1), g_free);
		const char *variable = text_format(arena, "TURNPOST_%s_PASSWORD", protocol);

		if (getenv(variable))
			continue;

		const char *password = password_ask(
			arena,
			text_format(arena, "A backup holds no mail password. Password for %s%s: ",
				    protocol, previous ? " (Enter for the same)" : ""));

		previous = *password ? password : previous;
		if (!previous) {
			log_error("no password was given: type one, pipe it in, or set %s",
				  variable);
			return false;
		}
		facts_add(arena, settings, text_format(arena, "%s password", *section),
			  password_spell(arena, previous));
	}
	return true;
}
