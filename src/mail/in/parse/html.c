#include "mail/in/parse/html.h"

#include <gumbo.h>
#include <string.h>

#include "base/marks.h"
#include "mail/in/parse/pattern.h"

#define HTML_SPACE " \t\r\n\f"

struct writer {
	struct buffer text;
	int blockquotes, preformatted;
	bool in_container; /* inside a client's box for the old message, and not yet past its end */
	bool line_started, space_due, bullet_due;
};

static const GumboTag unseen_tags[] = {GUMBO_TAG_HEAD, GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE,
				       GUMBO_TAG_TITLE};

static const GumboTag block_tags[] = {
	GUMBO_TAG_ADDRESS, GUMBO_TAG_ARTICLE, GUMBO_TAG_ASIDE, GUMBO_TAG_BLOCKQUOTE,
	GUMBO_TAG_CAPTION, GUMBO_TAG_CENTER,  GUMBO_TAG_DD,    GUMBO_TAG_DETAILS,
	GUMBO_TAG_DIV,     GUMBO_TAG_DL,      GUMBO_TAG_DT,    GUMBO_TAG_FIELDSET,
	GUMBO_TAG_FIGURE,  GUMBO_TAG_FOOTER,  GUMBO_TAG_FORM,  GUMBO_TAG_H1,
	GUMBO_TAG_H2,      GUMBO_TAG_H3,      GUMBO_TAG_H4,    GUMBO_TAG_H5,
	GUMBO_TAG_H6,      GUMBO_TAG_HEADER,  GUMBO_TAG_HR,    GUMBO_TAG_LI,
	GUMBO_TAG_MAIN,    GUMBO_TAG_OL,      GUMBO_TAG_P,     GUMBO_TAG_PRE,
	GUMBO_TAG_SECTION, GUMBO_TAG_TABLE,   GUMBO_TAG_TR,    GUMBO_TAG_UL,
};

/*
 * Boxes that hold the old message with no blockquote. Gmail's, Proton's and Thunderbird's boxes
 * are left out: they hold a blockquote, and inline answers land beside it, inside the box.
 */
static struct pattern container = {"yahoo_quoted|OLK_SRC_BODY_SECTION|^quoted-content$|"
				   "mail-editor-reference-message-container|"
				   "moz-forward-container"};
/* Outlook's header block. The old message follows it with no box. */
static struct pattern outlook_header = {"divRplyFwdMsg$"};
static struct pattern keeps_lines = {"white-space\\s*:\\s*(pre|break-spaces)"};
/* The "indent" button of web mail makes such a blockquote. */
static struct pattern mere_indent = {"margin:\\s*0(px)? 0(px)? 0(px)? 40px;\\s*border:\\s*none"};

static bool is_one_of(GumboTag tag, const GumboTag *tags, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (tags[i] == tag)
			return true;
	return false;
}

static const char *attribute(const GumboElement *element, const char *name)
{
	const GumboAttribute *found = gumbo_get_attribute(&element->attributes, name);

	return found && g_utf8_validate(found->value, -1, NULL) ? found->value : NULL;
}

static bool is_named(const GumboElement *element, struct pattern *name)
{
	return pattern_in(name, attribute(element, "class")) ||
	       pattern_in(name, attribute(element, "id")) ||
	       pattern_in(name, attribute(element, "name"));
}

static void break_line(struct writer *writer)
{
	buffer_add(&writer->text, "\n");
	writer->line_started = writer->space_due = false;
}

static void end_line(struct writer *writer)
{
	if (writer->line_started)
		break_line(writer);
}

static void write_word(struct writer *writer, const char *word, size_t length)
{
	if (!writer->line_started) {
		buffer_add(&writer->text, writer->blockquotes || writer->in_container ? "> " : "");
		buffer_add(&writer->text, writer->bullet_due ? "- " : "");
	} else if (writer->space_due) {
		buffer_add(&writer->text, " ");
	}
	buffer_add_bytes(&writer->text, word, length);
	writer->line_started = true;
	writer->space_due = writer->bullet_due = false;
}

static void write_text(struct writer *writer, const char *text)
{
	for (const char *at = text; *at;) {
		size_t length = strcspn(at, HTML_SPACE);

		if (length)
			write_word(writer, at, length);
		else if (*at == '\n' && writer->preformatted)
			break_line(writer);
		else
			writer->space_due = true;
		at += MAX(length, 1);
	}
	/* An answer at the very bottom lands inside the box. */
	if (writer->in_container && !writer->blockquotes && strcasestr(text, MARK_CLOSE)) {
		end_line(writer);
		writer->in_container = false;
	}
}

static void write_node(struct writer *writer, const GumboNode *node);

static void write_element(struct writer *writer, const GumboElement *element)
{
	const char *style = attribute(element, "style");
	bool opens_container = !writer->in_container && is_named(element, &container);
	bool quotes = element->tag == GUMBO_TAG_BLOCKQUOTE && !pattern_in(&mere_indent, style);
	bool preformats = element->tag == GUMBO_TAG_PRE || pattern_in(&keeps_lines, style);
	bool is_block =
		opens_container || is_one_of(element->tag, block_tags, COUNT_OF(block_tags));

	if (is_block)
		end_line(writer);
	if (element->tag == GUMBO_TAG_BR || element->tag == GUMBO_TAG_HR)
		break_line(writer);
	if (is_named(element, &outlook_header)) {
		write_text(writer, "-----Original Message-----");
		end_line(writer);
	}
	writer->space_due |= element->tag == GUMBO_TAG_TD || element->tag == GUMBO_TAG_TH;
	writer->bullet_due |= element->tag == GUMBO_TAG_LI;
	writer->in_container |= opens_container;
	writer->blockquotes += quotes;
	writer->preformatted += preformats;

	for (unsigned i = 0; i < element->children.length; i++)
		write_node(writer, element->children.data[i]);

	writer->preformatted -= preformats;
	writer->blockquotes -= quotes;
	writer->in_container &= !opens_container;
	writer->bullet_due &= element->tag != GUMBO_TAG_LI;
	if (is_block)
		end_line(writer);
}

static void write_node(struct writer *writer, const GumboNode *node)
{
	if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE)
		write_text(writer, node->v.text.text);
	else if (node->type == GUMBO_NODE_ELEMENT &&
		 !is_one_of(node->v.element.tag, unseen_tags, COUNT_OF(unseen_tags)))
		write_element(writer, &node->v.element);
}

static void *allocate(void *arena, size_t size)
{
	return arena_alloc(arena, size);
}

static void leave_to_arena(void *arena, void *memory)
{
	(void)arena;
	(void)memory;
}

const char *html_to_text(struct arena *arena, const char *html)
{
	struct arena *tree = arena_new();
	struct writer writer = {{arena}};
	GumboOptions options = kGumboDefaultOptions;

	options.allocator = allocate;
	options.deallocator = leave_to_arena;
	options.userdata = tree;
	options.max_errors = 0;
	write_node(&writer, gumbo_parse_with_options(&options, html, strlen(html))->root);
	arena_free(tree);
	return text_clean(arena, writer.text.bytes, writer.text.length);
}
