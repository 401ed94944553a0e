#include "render/picture/svg.h"

#include <glib.h>
#include <math.h>

#include "render/picture/inks.h"
#include "render/picture/label.h"

/* In pixels of a page. */
#define SMALLEST_LABEL 11.0
#define SMALLEST_CELL 40.2 /* with a little for rounding */

struct svg_document {
	struct buffer out;
	const struct reader *reader;
	bool in_page;
};

static void add_escaped(struct buffer *out, const char *text)
{
	char *escaped = g_markup_escape_text(text, -1);

	buffer_add(out, escaped);
	g_free(escaped);
}

static void open_attribute(struct buffer *out, const char *name)
{
	buffer_add(out, " ");
	buffer_add(out, name);
	buffer_add(out, "=\"");
}

static void add_attribute(struct buffer *out, const char *name, const char *text)
{
	open_attribute(out, name);
	add_escaped(out, text);
	buffer_add(out, "\"");
}

/* To a tenth. The nudge keeps the last bit of a sine from deciding which way a tie goes. */
static void add_number(struct buffer *out, double number)
{
	buffer_format(out, "%g", (double)lround(number * 10 + 1e-4) / 10);
}

static void add_pair(struct buffer *out, double one, double other)
{
	add_number(out, one);
	buffer_add(out, ",");
	add_number(out, other);
}

static void add_measure(struct buffer *out, const char *name, double number)
{
	open_attribute(out, name);
	add_number(out, number);
	buffer_add(out, "\"");
}

static void open_path(struct buffer *out, const char *element, struct points points)
{
	buffer_format(out, "<%s points=\"", element);
	FOR_EACH (point, points) {
		buffer_add(out, point == points.items ? "" : " ");
		add_pair(out, point->x, point->y);
	}
	buffer_add(out, "\"");
}

static void add_inks(struct svg_document *sheet, enum ink fill, enum ink stroke)
{
	struct buffer *out = &sheet->out;

	if (!sheet->in_page) {
		if (fill)
			buffer_format(out, " fill=\"#%06x\"", ink_colours[fill].rgb);
		if (stroke)
			buffer_format(out, " stroke=\"#%06x\"", ink_colours[stroke].rgb);
	} else if (fill && stroke) {
		buffer_format(out, " class=\"fill-%s stroke-%s\"", ink_colours[fill].name,
			      ink_colours[stroke].name);
	} else if (fill || stroke) {
		buffer_format(out, " class=\"%s-%s\"", fill ? "fill" : "stroke",
			      ink_colours[fill ? fill : stroke].name);
	}
}

static void close_with_paint(struct svg_document *sheet, struct paint paint)
{
	struct buffer *out = &sheet->out;

	add_inks(sheet, paint.fill, paint.stroke);
	if (paint.stroke)
		add_measure(out, "stroke-width", stroke_width(paint));
	if (paint.stroke && paint.dashed)
		add_measure(out, "stroke-dasharray", dash_length(paint));
	buffer_add(out, "/>\n");
}

static void open_box(struct buffer *out, struct point one, struct point other, double radius)
{
	buffer_add(out, "<rect");
	add_measure(out, "x", fmin(one.x, other.x));
	add_measure(out, "y", fmin(one.y, other.y));
	add_measure(out, "width", fabs(other.x - one.x));
	add_measure(out, "height", fabs(other.y - one.y));
	if (radius > 0)
		add_measure(out, "rx", corner_radius(one, other, radius));
}

static void add_text(struct svg_document *sheet, const struct shape *shape)
{
	struct buffer *out = &sheet->out;
	const struct lettering *lettering = &shape->lettering;
	struct label label = label_of(out->arena, shape, sheet->reader);

	buffer_add(out, "<text");
	add_measure(out, "x", label.at.x);
	add_measure(out, "y", label.at.y);
	add_measure(out, "font-size", label.size);
	if (lettering->alignment != ALIGN_CENTRE)
		add_attribute(out, "text-anchor",
			      lettering->alignment == ALIGN_LEFT ? "start" : "end");
	if (lettering->bold)
		add_attribute(out, "font-weight", "bold");
	if (label.squeezed) {
		add_measure(out, "textLength", label.width);
		add_attribute(out, "lengthAdjust", "spacingAndGlyphs");
	}
	add_inks(sheet, lettering->ink, INK_NONE);
	buffer_add(out, ">");
	add_escaped(out, label.text);
	buffer_add(out, "</text>\n");
}

static void add_shape(struct svg_document *sheet, const struct shape *shape)
{
	struct buffer *out = &sheet->out;
	const struct point *points = shape->points.items;

	switch (shape->kind) {
	case SHAPE_POLYGON:
	case SHAPE_LINE:
		open_path(out, shape->kind == SHAPE_LINE ? "polyline" : "polygon", shape->points);
		break;
	case SHAPE_CIRCLE:
		buffer_add(out, "<circle");
		add_measure(out, "cx", points->x);
		add_measure(out, "cy", points->y);
		add_measure(out, "r", shape->radius);
		break;
	case SHAPE_BOX:
		open_box(out, points[0], points[1], shape->radius);
		break;
	case SHAPE_TEXT:
		add_text(sheet, shape);
		return;
	case SHAPE_SPOT:
		return;
	}
	close_with_paint(sheet, shape->paint);
}

static void add_shape_if_shown(struct svg_document *sheet, const struct shape *shape)
{
	if (!sheet->in_page || shape->secrecy == ALWAYS_SHOWN) {
		if (shape->secrecy != SHOWN_WITHOUT_SECRETS)
			add_shape(sheet, shape);
		return;
	}
	buffer_format(&sheet->out, "<g class=\"%s-secrets\">",
		      shape->secrecy == SHOWN_WITH_SECRETS ? "with" : "without");
	add_shape(sheet, shape);
	buffer_add(&sheet->out, "</g>");
}

/* The least at which its labels can be read and its cells tapped. */
static double least_width(const struct picture *picture)
{
	double for_cells = picture->map.cell > 0 ? SMALLEST_CELL / picture->map.cell : 0;

	return floor(picture->width * fmax(SMALLEST_LABEL / SMALLEST_LETTERS, for_cells)) + 1;
}

/* Goes on from within the opening tag. */
static void add_drawing(struct svg_document *sheet, const struct picture *picture)
{
	struct buffer *out = &sheet->out;
	const char *title = message_words(out->arena, picture->title, sheet->reader);
	double scale = sheet->in_page ? least_width(picture) / picture->width : 1;

	add_attribute(out, picture->title ? "aria-label" : "aria-hidden",
		      picture->title ? title : "true");
	add_measure(out, "width", picture->width * scale);
	add_measure(out, "height", picture->height * scale);
	buffer_add(out, " viewBox=\"0,0,");
	add_pair(out, picture->width, picture->height);
	buffer_add(out, "\" fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\""
			" text-anchor=\"middle\">\n<title>");
	add_escaped(out, title);
	buffer_add(out, "</title>\n<g aria-hidden=\"true\">\n");
	open_box(out, (struct point){0, 0}, (struct point){picture->width, picture->height}, 0);
	close_with_paint(sheet, (struct paint){INK_PAPER});
	FOR_EACH (shape, picture->shapes)
		add_shape_if_shown(sheet, shape);
	buffer_add(out, "</g>\n");
}

static void add_spot(struct buffer *out, const struct shape *spot, struct offered_spots offered)
{
	const struct offered_spot *offer = NULL;

	FOR_EACH (each, offered)
		if (text_equal(each->name, spot->name))
			offer = each;

	bool is_link = offer && offer->href;

	if (is_link) {
		buffer_add(out, "<a");
		add_attribute(out, "href", offer->href);
		add_attribute(out, "aria-label", offer->label ? offer->label : offer->name);
		buffer_add(out, ">");
	}
	open_path(out, "polygon", spot->points);
	add_attribute(out, "class", offer ? "spot offered" : "spot");
	add_attribute(out, "data-spot", spot->name);
	buffer_add(out, is_link ? "/></a>\n" : "/>\n");
}

const char *svg_inline(struct arena *arena, const struct picture *picture,
		       const struct reader *reader, struct offered_spots offered)
{
	struct svg_document sheet = {{arena}, reader, true};

	/* A screen reader would not look for links inside an image. */
	buffer_format(&sheet.out, "<svg class=\"picture\" role=\"%s\"",
		      offered.count ? "group" : "img");
	if (picture->map.height > 0) {
		open_attribute(&sheet.out, "data-focus");
		add_pair(&sheet.out, picture->map.focus.x, picture->map.focus.y);
		buffer_add(&sheet.out, "\"");
	}
	add_drawing(&sheet, picture);
	FOR_EACH (shape, picture->shapes)
		if (shape->kind == SHAPE_SPOT)
			add_spot(&sheet.out, shape, offered);
	buffer_add(&sheet.out, "</svg>\n");
	return buffer_text(&sheet.out);
}

const char *svg_document(struct arena *arena, const struct picture *picture,
			 const struct reader *reader)
{
	struct svg_document sheet = {{arena}, reader};

	buffer_add(&sheet.out, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\""
			       " font-family=\"DejaVu Sans, Verdana, sans-serif\"");
	add_drawing(&sheet, picture);
	buffer_add(&sheet.out, "</svg>\n");
	return buffer_text(&sheet.out);
}

bool picture_has_spot(const struct picture *picture, const char *name)
{
	FOR_EACH (shape, picture->shapes)
		if (shape->kind == SHAPE_SPOT && text_equal(shape->name, name))
			return true;
	return false;
}
