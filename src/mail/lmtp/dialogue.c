#include "mail/lmtp/dialogue.h"

#include <glib.h>
#include <string.h>

#include "base/address.h"
#include "mail/parse/key.h"

#define MAX_COMMAND_BYTES 2048
#define MAX_RECIPIENTS 100
#define MAX_MISTAKES 20

enum lmtp_stage {
	AWAITING_HELLO,
	AWAITING_SENDER,
	AWAITING_RECIPIENTS,
	IN_MESSAGE,
	OVER,
};

/* Where we are in a line of the message. */
enum place {
	AT_LINE_START,
	AFTER_DOT,
	AFTER_DOT_AND_CR,
	IN_LINE,
};

struct mail_transaction {
	struct arena *arena;
	const char *sender;
	struct strings recipients;
	GString *message;
	bool oversized;
	enum place place;
	bool after_cr;
	/* Only CRLF, a dot and CRLF end a message, or its text could pass for commands. */
	bool after_bare_lf;
};

struct lmtp_dialogue {
	struct lmtp_rules rules;
	enum lmtp_stage stage;
	GString *command, *replies;
	bool replies_are_taken;
	int mistakes;
	struct mail_transaction mail;
};

static void drop_taken_replies(struct lmtp_dialogue *dialogue)
{
	if (dialogue->replies_are_taken)
		g_string_truncate(dialogue->replies, 0);
	dialogue->replies_are_taken = false;
}

static void reply(struct lmtp_dialogue *dialogue, const char *line)
{
	drop_taken_replies(dialogue);
	g_string_append_printf(dialogue->replies, "%s\r\n", line);
}

static void end_transaction(struct lmtp_dialogue *dialogue)
{
	arena_free(dialogue->mail.arena);
	if (dialogue->mail.message)
		g_string_free(dialogue->mail.message, true);
	dialogue->mail = (struct mail_transaction){0};
	if (dialogue->stage != AWAITING_HELLO)
		dialogue->stage = AWAITING_SENDER;
}

/* Reads "FROM:<PATH> PARAMETERS". Returns NULL if that is not its form. */
static const char *read_path(struct arena *arena, const char *text, const char *label,
			     struct strings *parameters)
{
	if (g_ascii_strncasecmp(text, label, strlen(label)) != 0)
		return NULL;
	text += strlen(label);
	text += strspn(text, " ");
	if (*text != '<')
		return NULL;

	const char *end = text + 1;

	for (bool quoted = false; *end && (quoted || *end != '>'); end++)
		if (*end == '\\' && end[1])
			end++;
		else if (*end == '"')
			quoted = !quoted;
	if (!*end)
		return NULL;
	*parameters = text_words(arena, end + 1);
	return text_slice(arena, text + 1, end - text - 1);
}

/* Each command returns its reply. */

/*
 * SIZE names no limit. If it did, the mail server would return a large message by itself, and the
 * player would not hear from us which orders still stand.
 */
static const char *hello(struct lmtp_dialogue *dialogue, struct arena *arena, const char *name)
{
	if (!*name)
		return "501 5.5.4 LHLO takes a host name";
	end_transaction(dialogue);
	dialogue->stage = AWAITING_SENDER;
	return text_format(arena,
			   "250-%s\r\n250-PIPELINING\r\n250-SIZE\r\n250-8BITMIME\r\n"
			   "250-SMTPUTF8\r\n250 ENHANCEDSTATUSCODES",
			   address_domain(dialogue->rules.address));
}

static const char *take_sender(struct lmtp_dialogue *dialogue, struct arena *arena,
			       const char *rest)
{
	struct strings parameters;
	const char *sender = read_path(arena, rest, "FROM:", &parameters);

	if (dialogue->stage != AWAITING_SENDER)
		return dialogue->stage == AWAITING_HELLO ? "503 5.5.1 Send LHLO first"
							 : "503 5.5.1 The sender is already given";
	if (!sender)
		return "501 5.5.4 Write MAIL FROM:<ADDRESS>";
	FOR_EACH (parameter, parameters)
		if (!g_regex_match_simple("^(SIZE=[0-9]{1,20}|BODY=(7BIT|8BITMIME)|SMTPUTF8)$",
					  g_str_is_ascii(*parameter) ? *parameter : "",
					  G_REGEX_CASELESS, 0))
			return "555 5.5.4 Unknown parameter";
	dialogue->mail.arena = arena_new();
	dialogue->mail.sender = text_copy(dialogue->mail.arena, sender);
	dialogue->stage = AWAITING_RECIPIENTS;
	return "250 2.1.0 OK";
}

static const char *take_recipient(struct lmtp_dialogue *dialogue, struct arena *arena,
				  const char *rest)
{
	struct mail_transaction *mail = &dialogue->mail;
	struct strings parameters;
	const char *path = read_path(arena, rest, "TO:", &parameters);
	const char *address = path ? address_read(arena, path) : NULL;

	if (dialogue->stage != AWAITING_RECIPIENTS)
		return "503 5.5.1 Send MAIL first";
	if (!path)
		return "501 5.5.4 Write RCPT TO:<ADDRESS>";
	if (parameters.count)
		return "555 5.5.4 Unknown parameter";
	if (!address || !is_service_address(address, dialogue->rules.address))
		return "550 5.1.1 No such recipient here";
	if (mail->recipients.count == MAX_RECIPIENTS)
		return "452 4.5.3 Too many recipients";
	PUSH(mail->arena, mail->recipients, text_copy(mail->arena, address));
	return "250 2.1.5 OK";
}

static const char *begin_message(struct lmtp_dialogue *dialogue, struct arena *arena,
				 const char *rest)
{
	(void)arena;
	if (*rest)
		return "501 5.5.4 DATA takes nothing more";
	if (!dialogue->mail.recipients.count)
		return "503 5.5.1 There is no valid recipient";
	dialogue->mail.message = g_string_new("");
	dialogue->stage = IN_MESSAGE;
	return "354 End the message with a dot on a line of its own";
}

static const char *reset(struct lmtp_dialogue *dialogue, struct arena *arena, const char *rest)
{
	(void)arena, (void)rest;
	end_transaction(dialogue);
	return "250 2.0.0 OK";
}

static const char *quit(struct lmtp_dialogue *dialogue, struct arena *arena, const char *rest)
{
	(void)arena, (void)rest;
	dialogue->stage = OVER;
	return "221 2.0.0 Goodbye";
}

static const struct {
	const char *verb;
	const char *(*run)(struct lmtp_dialogue *, struct arena *, const char *rest);
	const char *fixed_reply;
} commands[] = {
	{"LHLO", hello},
	{"MAIL", take_sender},
	{"RCPT", take_recipient},
	{"DATA", begin_message},
	{"RSET", reset},
	{"QUIT", quit},
	{"NOOP", NULL, "250 2.0.0 OK"},
	{"VRFY", NULL, "252 2.0.0 Try sending to it"},
	{"HELO", NULL, "500 5.5.1 This is LMTP, which opens with LHLO"},
	{"EHLO", NULL, "500 5.5.1 This is LMTP, which opens with LHLO"},
};

static const char *run_command(struct lmtp_dialogue *dialogue, struct arena *arena)
{
	char *line = dialogue->command->str;

	if (dialogue->command->len > MAX_COMMAND_BYTES)
		return "500 5.5.2 The line is too long";
	if (strlen(line) != dialogue->command->len)
		return "500 5.5.2 The line holds a NUL";

	size_t length = strcspn(g_strchomp(line), " ");
	const char *verb = text_slice(arena, line, length);
	const char *rest = line + length + strspn(line + length, " ");

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (g_ascii_strcasecmp(verb, commands[i].verb) == 0)
			return commands[i].run ? commands[i].run(dialogue, arena, rest)
					       : commands[i].fixed_reply;
	return "500 5.5.1 Unknown command";
}

/* Both of the hear_ functions take up to one line, and return how many bytes that was. */
static size_t hear_command(struct lmtp_dialogue *dialogue, const char *bytes, size_t size)
{
	const char *end = memchr(bytes, '\n', size);
	size_t length = end ? (size_t)(end - bytes) + 1 : size;

	g_string_append_len(dialogue->command, bytes,
			    (gssize)MIN(length, MAX_COMMAND_BYTES + 1 - dialogue->command->len));
	if (!end)
		return length;

	struct arena *arena = arena_new();
	const char *answer = run_command(dialogue, arena);

	if (text_starts(answer, "50") && ++dialogue->mistakes > MAX_MISTAKES) {
		answer = "421 4.7.0 Too many mistakes";
		dialogue->stage = OVER;
	}
	reply(dialogue, answer);
	arena_free(arena);
	g_string_truncate(dialogue->command, 0);
	return length;
}

static void finish_message(struct lmtp_dialogue *dialogue)
{
	const struct mail_transaction *mail = &dialogue->mail;
	bool is_failing = false;

	FOR_EACH (recipient, mail->recipients) {
		struct arrival arrival = {
			{mail->message->str, mail->message->len, *recipient, mail->sender},
			mail->oversized,
			.can_come_again = true};

		is_failing =
			is_failing || !dialogue->rules.store(dialogue->rules.context, &arrival);
		reply(dialogue, is_failing
					? "451 4.3.0 It cannot be taken just now; try again later"
					: "250 2.0.0 Stored");
	}
	dialogue->mistakes = 0;
	end_transaction(dialogue);
}

static void keep(struct lmtp_dialogue *dialogue, const char *bytes, size_t size)
{
	struct mail_transaction *mail = &dialogue->mail;
	size_t room = dialogue->rules.message_bytes - mail->message->len;

	g_string_append_len(mail->message, bytes, (gssize)MIN(size, room));
	mail->oversized |= size > room;
	mail->place = IN_LINE;
	if (bytes[size - 1] == '\n') {
		mail->after_bare_lf = !(size > 1 ? bytes[size - 2] == '\r' : mail->after_cr);
		mail->place = AT_LINE_START;
	}
	mail->after_cr = bytes[size - 1] == '\r';
}

static size_t hear_message(struct lmtp_dialogue *dialogue, const char *bytes, size_t size)
{
	struct mail_transaction *mail = &dialogue->mail;

	if (mail->place == AT_LINE_START && *bytes == '.') {
		mail->place = AFTER_DOT;
		return 1;
	}
	if (mail->place == AFTER_DOT && *bytes == '\r' && !mail->after_bare_lf) {
		mail->place = AFTER_DOT_AND_CR;
		return 1;
	}
	if (mail->place == AFTER_DOT_AND_CR && *bytes == '\n') {
		finish_message(dialogue);
		return 1;
	}
	if (mail->place == AFTER_DOT_AND_CR)
		keep(dialogue, "\r", 1);

	const char *end = memchr(bytes, '\n', size);
	size_t length = end ? (size_t)(end - bytes) + 1 : size;

	keep(dialogue, bytes, length);
	return length;
}

struct lmtp_dialogue *lmtp_dialogue_new(const struct lmtp_rules *rules)
{
	struct lmtp_dialogue *dialogue = g_new0(struct lmtp_dialogue, 1);

	*dialogue =
		(struct lmtp_dialogue){*rules, AWAITING_HELLO, g_string_new(""), g_string_new("")};
	g_string_printf(dialogue->replies, "220 %s Turnpost LMTP\r\n",
			address_domain(rules->address));
	return dialogue;
}

void lmtp_dialogue_free(struct lmtp_dialogue *dialogue)
{
	end_transaction(dialogue);
	g_string_free(dialogue->command, true);
	g_string_free(dialogue->replies, true);
	g_free(dialogue);
}

void lmtp_dialogue_hear(struct lmtp_dialogue *dialogue, const char *bytes, size_t size)
{
	for (size_t heard = 0; heard < size && dialogue->stage != OVER;)
		heard += dialogue->stage == IN_MESSAGE
				 ? hear_message(dialogue, bytes + heard, size - heard)
				 : hear_command(dialogue, bytes + heard, size - heard);
}

const char *lmtp_dialogue_replies(struct lmtp_dialogue *dialogue)
{
	drop_taken_replies(dialogue);
	dialogue->replies_are_taken = true;
	return dialogue->replies->str;
}

bool lmtp_dialogue_is_over(const struct lmtp_dialogue *dialogue)
{
	return dialogue->stage == OVER;
}
