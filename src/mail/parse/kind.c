/*
 * A machine taken for a person costs one needless answer; a person taken for a machine loses their
 * orders in silence. So only headers that no person's client writes decide alone. Wording counts
 * only where the text does not look like orders.
 */
#include "mail/parse/kind.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "mail/parse/reply/commands.h"
#include "model/mail_markers.h"

/* A machine says what it is in its first lines. */
#define OPENING_CHARACTERS 2000
#define JUDGED_CHARACTERS 30000

#define TAGS "^\\W*(\\[[^]]*\\]\\W*)*"

static struct pattern null_address = {"^\\s*$|<\\s*>\\s*$|^<?mailer-daemon>?$"};
static struct pattern daemon_author = {
	"(^|[<\\s\"])(mailer|mail)[-_. ]?daemon(@|>|\"|$)|mail delivery (sub)?system|^<>$"};
static struct pattern role_author = {
	"^(post[-_.]?master|bounces?|mailer|mdaemon|administrator|owner-[^@]*|[^@]*-(admin|owner|"
	"request|bounces?)|majordomo|listserv|sympa|mailman)(\\+[^@]*)?@"};
static struct pattern no_reply_author = {"^[^@]*(no[-_.]?reply|do[-_.]?not[-_.]?reply|"
					 "auto[-_.]?(reply|respon))[^@]*@"};

static struct pattern reply_subject = {TAGS "(re|aw|sv|odp|ответ|fwd?)(\\[\\d+\\])? ?:"};
static struct pattern bounce_subject = {
	TAGS "(undeliver|non[- ]?(deliver|remis|recapitabile)|returned (e-?)?mail|failure notice|"
	     "(permanent |mail |message |e-?mail )?delivery (status|fail|has fail|notif|report|"
	     "error|problem|delay)|(mail|message) (could not|not deliver|undeliver|system error|"
	     "failure|rejected|delayed)|failed (mail|delivery)|warning: (message|could not)|"
	     "delayed mail|unzustellbar|nicht zustellbar|onbestelbaar|no se puede entregar|"
	     "não (é possível entregar|entregue)|niedostarcz|nie można dostarczyć|"
	     "не ?доставлен|не удается доставить|(ваше )?(сообщение|письмо) не доставлено|"
	     "配信不能|メール(エラー|送信エラー)|退信|系统退信)"};
static struct pattern bounce_wording = {
	"(could ?n.t|cannot|can.t|unable to|not able to|n.t able to|failed to|was not|has not been)"
	" (be )?deliver|delivery .{0,60}(failed|delayed)|undeliver|did not reach the following|"
	"(user|recipient|mailbox|host|address) (is )?(unknown|not found|unavailable|full|rejected)|"
	"(unknown|no such|invalid) (user|recipient|mailbox)|permanent (fatal )?(error|failure)|"
	"\\b[45]\\d\\d[ -]#?[45]\\.\\d\\.\\d|\\b55\\d[ -].*@|\\brcpt to:|over quota|"
	"\"notificationType\" ?: ?\"(bounce|delivery)|original (mail|message) (as )?follows|"
	"не (может быть |было )?доставлено|nicht zugestellt|pas pu être (remis|distribué)|"
	"nie (została|może zostać) dostarczona|送信できません|配信できません"};
static struct pattern report_lines = {"(?m)^(final-recipient|reporting-mta|diagnostic-code):"};

static struct pattern automatic_subject = {
	TAGS
	"(auto(mat\\w+)?[- _]?(reply|replied|respon\\w+|answer|antwort|svar|antwoord|odpowied\\w+|"
	"odpov\\w+|vastaus)|automaattinen vastaus|auto ?:|out of (the )?office ?: ?re ?:|"
	"(réponse|respuesta|resposta|risposta|odpowiedź|răspuns) autom\\w+|"
	"автоответ|автоматический ответ|автоматична відповідь|otomatik yanıt|automatikus válasz|"
	"自動応答|自動返信|自动回复|自動回覆|자동 ?(회신|응답)|abwesenheitsnotiz|"
	"out of (the )?office( auto ?reply| reply)\\b|complaint about message from)"};
static struct pattern absence_subject = {
	"out[- ]of[- ](the[- ])?office|\\booo\\b|auto[- ]?(reply|response)|\\b(away|vacation|holiday|"
	"on leave|absen\\w+|abwesen\\w+|afwezig|fuera de la oficina|fuori (ufficio|sede)|urlop\\w*|"
	"nieobecn\\w+|poza biurem|в отпуске|вне офиса|нет на (рабочем )?месте)\\b"};
static struct pattern receipt_subject = {
	TAGS "(not read|read|read receipt|return receipt.*|gelesen|lu|прочитано|przeczytano):"};
static struct pattern receipt_wording = {
	"was (read|deleted without|displayed)|gelesen|a été lu|прочитано|przeczytan"};

static struct pattern self_declared = {
	"(?m)(^\\W*|[.!] )(this (is an? |(e-?mail|message|reply|response) (is|was|has been) (an? )?)"
	"(auto(matic|mated|matically)?[- ]?(generated|reply|respon|message|e-?mail|notif)|"
	"(generated|created|sent) automatically)|dies ist eine automatisch|"
	"diese (e-?mail|nachricht) wurde automatisch|ceci est une? (réponse|message) automatique|"
	"est[ea] es una? (respuesta|mensaje) automátic|это автоматическ|"
	"это (письмо|сообщение) (создано|отправлено|сформировано) автоматически|"
	"(ta )?wiadomość (została )?wygenerowana automatycznie|to jest (odpowiedź )?automatyczn)"};
static struct pattern absence = {
	"out of (the )?office|(i am|i.m|i will be|i.ll be) (currently |now )?(away|absent|"
	"on (\\w+ )?(vacation|holiday|leave)|travell?ing|not in the office)|"
	"no longer (work|with|in use|monitored)|nicht im (büro|haus)|abwesend|im urlaub|"
	"absente? (du|jusqu)|en congé|fuera de la oficina|de vacaciones|fuori (ufficio|sede)|"
	"afwezig|poza biurem|na urlopie|nieobecn|в отпуске|вне офиса|отсутствую"};
/* What a responder says to anyone at all. */
static struct pattern stock_phrases[] = {
	{"thank(s| you) for (your (e-?mail|message)|contacting|writing)|dank für ihre|"
	 "merci (de|pour) votre|gracias por su|dziękuję za (wiadomość|e-?mail)|"
	 "спасибо за (ваше )?(письмо|обращение)"},
	{"(limited|no|intermittent|without|not have) .{0,12}access|keinen zugriff|accès limité|"
	 "acceso limitado|ograniczony\\w* dostęp|ограничен\\w* доступ|доступ\\w* .{0,12}ограничен"},
	{"(respond|reply|answer|get back).{0,60}(return|back|as soon as)|(up)?on my return|"
	 "nach meiner rückkehr|(à|dès) mon retour|a mi regreso|al mio rientro|po powrocie|"
	 "(по|после) возвращени"},
	{"urgent|immediate (help|assistance)|dringend|piln(ych|e|ej)|срочн"},
	{"please (contact|call|e-?mail|write to|reach)|in my absence|wenden sie sich|contacter|"
	 "póngase en contacto|proszę o kontakt|обращайтесь|свяжитесь"},
	{"(until|returning|return on|back on|back in the office|bis zum|jusqu.au|hasta el|do dnia|до)"
	 " .{0,30}(\\d|day\\b)"},
};

static const struct {
	const char *name;
	struct pattern *value;
} automatic_headers[] = {
	{"auto-submitted", &(struct pattern){"^(?!no\\b)\\w"}},
	{"precedence", &(struct pattern){"^(bulk|junk|auto.?reply)"}},
	{"x-precedence", &(struct pattern){"^auto.?reply"}},
	{"x-autoreply", &(struct pattern){"^(?!no\\b|false)"}},
	{"x-autorespond", &(struct pattern){"^"}},
	{"x-autoresponder", &(struct pattern){"^"}},
	{"x-autoreply-from", &(struct pattern){"^"}},
	{"x-mail-autoreply", &(struct pattern){"^"}},
	{"x-autogenerated", &(struct pattern){"^reply"}},
	{"x-apple-action", &(struct pattern){"^vacation"}},
	{"x-post-messageclass", &(struct pattern){"autoresponder"}},
	{"x-qq-auto-reply", &(struct pattern){"^true"}},
	{"delivered-to", &(struct pattern){"^autoresponder$"}},
	{"content-type", &(struct pattern){"^multipart/report"}},
};

struct evidence {
	const struct mime *mime;
	const char *opening; /* of the typed text, on one line */
	const char *typed;
	bool null_sender, automatic_header, answers, opens_with_order, holds_order;
};

static bool has_automatic_header(const struct mime *mime)
{
	FOR_EACH (header, mime->headers)
		for (size_t i = 0; i < COUNT_OF(automatic_headers); i++)
			if (text_equal(header->key, automatic_headers[i].name) &&
			    pattern_in(automatic_headers[i].value, header->value))
				return true;
	return false;
}

static bool is_other_report(const struct mime *mime)
{
	static struct pattern type = {"(feedback-report|disposition-notification)"};

	FOR_EACH (each, mime->types)
		if (text_starts(*each, "message/") && g_str_is_ascii(*each) &&
		    pattern_in(&type, *each))
			return true;
	return pattern_in(&type, mime_header(mime, "content-type"));
}

static bool is_bounce(const struct evidence *evidence)
{
	static struct pattern status_report = {"^multipart/report.*delivery-status"};
	const struct mime *mime = evidence->mime;

	if (*mime->status || pattern_in(&status_report, mime_header(mime, "content-type")) ||
	    mime_header(mime, "x-failed-recipients"))
		return true;
	if (pattern_in(&automatic_subject, mime->subject))
		return false;
	if (pattern_in(&daemon_author, mime_header(mime, "from")))
		return true;

	bool subject = pattern_in(&bounce_subject, mime->subject);
	bool wording = pattern_in(&bounce_wording, evidence->opening);
	bool role = pattern_in(&role_author, mime->from);

	if (evidence->null_sender)
		return subject || wording || role;
	if (subject && (role || evidence->automatic_header))
		return true;
	if (wording && !evidence->answers && !evidence->opens_with_order &&
	    (subject || role || pattern_in(&no_reply_author, mime->from)))
		return true;
	if (evidence->holds_order)
		return false;
	return (wording && role) || (subject && *mime->enclosed) ||
	       pattern_in(&report_lines, evidence->typed);
}

static bool is_worded_by_machine(const struct evidence *evidence)
{
	const struct mime *mime = evidence->mime;
	bool answers = evidence->answers;
	bool absent = pattern_in(&absence, evidence->opening);
	size_t signs = mime_header(mime, "x-auto-response-suppress") != NULL;

	if (pattern_in(&self_declared, evidence->typed) ||
	    (pattern_in(&receipt_subject, mime->subject) &&
	     pattern_in(&receipt_wording, evidence->opening)))
		return true;
	if (!answers && (pattern_in(&no_reply_author, mime->from) ||
			 (pattern_in(&role_author, mime->from) && *mime->enclosed)))
		return true;
	for (size_t i = 0; i < COUNT_OF(stock_phrases); i++)
		signs += pattern_in(&stock_phrases[i], evidence->opening);
	if (!answers && pattern_in(&absence_subject, mime->subject))
		return signs + absent >= 2 || (signs + absent && strchr(mime->subject, ':'));
	return absent && signs >= 2;
}

static bool is_reaction(const struct mime *mime, const char *typed)
{
	/* Outlook marks its own only within an organisation. This is all that it writes. */
	static struct pattern in_words = {
		"^\\s*(\\[\\w+\\]|[^\\w\\s]{1,8}|(?-i:like|heart|celebrate|laugh|surprised|sad))?\\s*"
		"[^\\n:]{1,80} (reacted to your message|отреагировал\\S* на ваше сообщение|"
		"(za)?reag\\S+ na twoją wiadomość):\\s*$|"
		"^[^\\w\\s]{1,12}\\s+[^\\n]{1,80} reacted via gmail\\s*(<\\S+>)?\\s*$"};

	return strings_contain(mime->types, "text/vnd.google.email-reaction+json") ||
	       (mime->has_reaction && !*typed) || pattern_in(&in_words, typed);
}

enum incoming_kind kind_of_letter(struct arena *arena, struct strings order_words,
				  const struct mime *mime, const char *sender, const char *typed,
				  bool *may_be_automatic)
{
	const char *start = text_shorten(arena, typed, OPENING_CHARACTERS);
	struct evidence evidence = {
		.mime = mime,
		.opening = strings_join(arena, text_words(arena, start), " "),
		.typed = start,
		.null_sender = sender ? !*sender
				      : pattern_in(&null_address, mime_header(mime, "return-path")),
		.automatic_header = has_automatic_header(mime),
		.answers = pattern_in(&reply_subject, mime->subject),
		.opens_with_order = starts_like_order(order_words, start),
		.holds_order = holds_order(arena, order_words,
					   text_shorten(arena, typed, JUDGED_CHARACTERS)),
	};

	if (is_reaction(mime, start))
		return INCOMING_REACTION;
	if (is_other_report(mime))
		return INCOMING_AUTO;
	if (is_bounce(&evidence))
		return INCOMING_BOUNCE;
	if (evidence.null_sender || evidence.automatic_header ||
	    pattern_in(&automatic_subject, mime->subject))
		return INCOMING_AUTO;
	if (evidence.holds_order || !is_worded_by_machine(&evidence))
		return INCOMING_REPLY;

	/* A player may tell the table of a holiday in the same words, but few responders quote. */
	bool is_doubtful =
		evidence.answers && !pattern_in(&self_declared, start) &&
		(mark_find_opening(mime->plain.text) || mark_find_opening(mime->rich.text));

	*may_be_automatic |= is_doubtful;
	return is_doubtful ? INCOMING_REPLY : INCOMING_AUTO;
}
