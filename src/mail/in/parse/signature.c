#include "mail/in/parse/signature.h"

#include <string.h>

#include "mail/in/parse/pattern.h"

#define MAX_TAG_LINE_LENGTH 200
#define MAX_NOTICE_LINES 12

#define SENT                                                                                               \
	"^\\W*(sent (from|via|with|using|by)|get(?= (outlook|\\w+ for ))|von mein\\w+|gesendet (von|mit)|" \
	"diese nachricht wurde von|envoyé (de|depuis|à partir|avec)|obtenir|télécharger|"              \
	"enviado (desde|do|de|a partir)|obtener|obter|inviato (da|dal|con)|scarica|"                       \
	"(verzonden|verstuurd) (vanaf|vanuit|met)|sendt fra|skickat från|lähetetty|"                     \
	"wysłan[eo] (z|ze|za pomocą)|wiadomość (wysłana|napisana)|pobierz|uzyskaj|odesláno z|"       \
	"отправлено (с|со|из)|скачайте|получить|(надіслано|відправлено) (з|із))\\b"
#define CLIENT                                                                                                   \
	"(iphone|ipad|android|outlook|galaxy|samsung|huawei|xiaomi|xperia|blackberry|windows|"                   \
	"yahoo|proton|gmail|mail\\b|phone|mobil|tablet|smartfon|telefon|poczt|почт|пошт|телефон|" \
	"смартфон|устройств)"

static struct pattern tag_line = {
	SENT
	".{0,40}" CLIENT "[^;]{0,100}$|^sent from my( \\S+){1,3}$|"
	"^(iphone|ipad|android)\\S{0,8}(から送信|gönderildi|küldve)|^(发自我的|從我的)\\s?\\w+|"
	"^outlook (für|voor|for) (ios|android)\\b"};

static struct pattern notice_opening = {
	"^\\W*(confidential|disclaimer|legal (notice|disclaimer)|privileged|important|notice|"
	"caution|warning|please note|this (e-?mail|message|communication|transmission|electronic)|"
	"the (information|contents?) |if you (are not|have received)|diese (e-?mail|nachricht)|"
	"der inhalt|ce (message|courriel|mail)|este (mensaje|correo|e-?mail)|esta mensagem|"
	"quest[oa] (messaggio|e-?mail)|le informazioni|dit (bericht|e-?mail)|de informatie|"
	"(ta|niniejsza) wiadomość|treść (tej|niniejszej)|(данное|это|настоящее) .{0,24}"
	"(сообщение|письмо)|информация|уведомление о)"};

/* A notice has at least two of these; a player's "this message is confidential" has one. */
static struct pattern legal_phrases[] = {
	{"confiden[tcz]i|vertraulich|vertrouwelijk|riservat|poufn|конфиденциальн"},
	{"intended (solely |only |exclusively )?(recipient|addressee|for the )|addressee|adressat|"
	 "destinat[aá]|geadresseerde|adresat|адресат"},
	{"in error|by mistake|irrtümlich|par erreur|por (error|engano)|per errore|omyłkowo|"
	 "przez pomyłkę|по ошибке|ошибочно"},
	{"privileged|prohibited|unauthori[sz]ed|nicht gestattet|interdit|prohibid|zabronion|"
	 "запрещ"},
	{"notify (the sender|us)|delete (it|this|the (e-?mail|message))|liability|"
	 "^\\W*(disclaimer|confidentiality not(ic)?e)"},
};

/* A signature runs to the next quote, after which there may be more answers. */
static size_t section_end(const struct lines *lines, size_t index)
{
	while (index < lines->count && !lines->items[index].dropped)
		index++;
	return index;
}

static bool starts_legal_notice(const struct lines *lines, size_t first)
{
	struct buffer notice = {lines->arena};
	size_t phrases = 0;

	if (!pattern_in(&notice_opening, lines->items[first].bare))
		return false;
	for (size_t i = first; i < MIN(lines->count, first + MAX_NOTICE_LINES); i++) {
		/* A line that goes on from a long one is a wrap, whatever word it starts with. */
		if (lines->items[i].dropped ||
		    (i > first && lines_is_order(lines, i) && strlen(lines->items[i].bare) < 50 &&
		     strlen(lines->items[i - 1].bare) < 50))
			break;
		buffer_format(&notice, "%s ", lines->items[i].bare);
	}
	for (size_t i = 0; i < COUNT_OF(legal_phrases); i++)
		phrases += pattern_in(&legal_phrases[i], buffer_text(&notice));
	return phrases >= 2;
}

/* Ends early at an order that starts a paragraph, as no notice has one. */
static size_t notice_end(const struct lines *lines, size_t first)
{
	size_t end = section_end(lines, first);

	for (size_t i = first + 1; i < end; i++)
		if (lines_kind(lines, i - 1) == LINE_BLANK && lines_is_order(lines, i))
			return i;
	return end;
}

void signatures_drop(struct lines *lines)
{
	for (size_t i = 0; i < lines->count; i++) {
		struct line *line = &lines->items[i];

		if (line->dropped || line->kind != LINE_TEXT)
			continue;
		if (text_equal(line->bare, "--"))
			lines_drop(lines, i, section_end(lines, i));
		else if (starts_legal_notice(lines, i))
			lines_drop(lines, i, notice_end(lines, i));
		else if (strlen(line->bare) <= MAX_TAG_LINE_LENGTH &&
			 pattern_in(&tag_line, line->bare))
			line->dropped = true;
	}
}
