/** Markdown as elements, never as HTML, so that whatever a text holds stays text. */
import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, h } from "preact";

export interface Context {
  /** The path of the document, which relative links start from. */
  path: string;
  /** What a click on a link to a path or a `[[name]]` does, if it leads anywhere. */
  follow?(target: { path?: string; name?: string }): (() => void) | null;
  picture?(path: string): string;
}

/** Characters of the private use area, which `marked` puts around a span and a locator. */
const [MARK, UNMARK, LOCATOR] = ["\ue000", "\ue001", "\ue002"];
const SPECIAL = /(\ue000|\ue001|\ue002[^\ue002]*\ue002|<\/?su[bp]>|<br ?\/?>|\[\[[^[\]]+\]\])/;
const parser = MarkdownIt({ html: false });

/** A source's text with a span, counted in code points, to be highlighted. */
export function marked(text: string, span?: { start: number; end: number }): string {
  const letters = [...text.replace(/[\ue000-\ue002]/g, "\ufffd")];
  if (span) {
    letters.splice(span.end, 0, UNMARK);
    letters.splice(span.start, 0, MARK);
  }
  return letters.join("").replace(/<!-- ([^\n]{1,80}?) -->/g, `${LOCATOR}$1${LOCATOR}`);
}

export function Markdown({ text, context }: { text: string; context: Context }) {
  return <div class="prose">{new Writer(context).elements(parser.parse(text, {}))}</div>;
}

/** A quote as its source has it, with only superscripts and subscripts set as such. */
export function Inline({ text }: { text: string }) {
  return <>{new Writer({ path: "" }).text(text)}</>;
}

export function WebLink({ href, children }: { href: string; children: ComponentChild }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

class Writer {
  private marking = false;
  private script = "";

  constructor(private readonly context: Context) {}

  elements(tokens: Token[]): ComponentChild[] {
    const open: { token?: Token; children: ComponentChild[] }[] = [{ children: [] }];
    for (const token of tokens) {
      if (token.nesting === 1) open.push({ token, children: [] });
      else {
        const closed = token.nesting === -1 ? open.pop()! : null;
        open
          .at(-1)!
          .children.push(
            closed ? this.container(closed.token!, closed.children) : this.leaf(token),
          );
      }
    }
    return open[0]!.children;
  }

  text(content: string): ComponentChild[] {
    return content.split(SPECIAL).map((piece) => {
      if (piece === MARK || piece === UNMARK) this.marking = piece === MARK;
      else if (/^<\/?su[bp]>$/.test(piece))
        this.script = piece[1] === "/" ? "" : piece.slice(1, -1);
      else if (/^<br ?\/?>$/.test(piece)) return <br />;
      else if (piece[0] === LOCATOR) return <span class="locator">{piece.slice(1, -1)}</span>;
      else if (piece) {
        const plain =
          /^\[\[.+\]\]$/s.test(piece) && this.context.follow
            ? this.seeAlso(piece.slice(2, -2))
            : piece;
        const set = this.script ? h(this.script, null, plain) : plain;
        return this.marking ? <mark>{set}</mark> : set;
      }
      return null;
    });
  }

  private container(token: Token, children: ComponentChild[]): ComponentChild {
    if (token.hidden) return children;
    if (token.tag === "a") return this.link(String(token.attrGet("href")), children);
    if (token.tag === "table")
      return (
        <div class="scrolls">
          <table>{children}</table>
        </div>
      );
    return h(
      token.tag,
      token.tag === "ol" ? { start: Number(token.attrGet("start") ?? 1) } : null,
      children,
    );
  }

  private leaf(token: Token): ComponentChild {
    switch (token.type) {
      case "inline":
        this.script = "";
        return this.elements(token.children ?? []);
      case "fence":
      case "code_block":
        return <pre>{this.verbatim(token.content)}</pre>;
      case "code_inline":
        return <code>{this.verbatim(token.content)}</code>;
      case "softbreak":
        return this.text(" ");
      case "hardbreak":
      case "hr":
        return h(token.tag, null);
      case "image":
        return this.image(String(token.attrGet("src")), token.content);
      default:
        return this.text(token.content);
    }
  }

  private verbatim(content: string): ComponentChild[] {
    return content
      .split(/([\ue000\ue001])/)
      .map((piece, i) => (i % 2 ? this.text(piece) : this.marking ? <mark>{piece}</mark> : piece));
  }

  private link(href: string, children: ComponentChild): ComponentChild {
    const path = resolve(this.context.path, href);
    return path === null ? (
      <WebLink href={href}>{children}</WebLink>
    ) : (
      this.jump({ path }, children)
    );
  }

  /** `[[Name]]`, or an edge: `[[predicate:: Name | keys]]`. */
  private seeAlso(inside: string): ComponentChild {
    const [, predicate, name = ""] = /^(?:\s*([\w-]*)\s*::)?([^|]*)/.exec(inside)!;
    return [
      predicate && `${predicate.replaceAll("_", " ")} `,
      this.jump({ name: name.trim() }, name.trim()),
    ];
  }

  private jump(target: { path?: string; name?: string }, children: ComponentChild): ComponentChild {
    const go = this.context.follow?.(target);
    return go ? (
      <button class="link" onClick={go}>
        {children}
      </button>
    ) : (
      <span>{children}</span>
    );
  }

  private image(src: string, description: string): ComponentChild {
    const path = resolve(this.context.path, src);
    const url = path && this.context.picture?.(path);
    return url ? (
      <img src={url} alt={description} loading="lazy" />
    ) : (
      <span class="quiet">[{description || "picture"}]</span>
    );
  }
}

/** The path within the bundle that a link names; null for an address elsewhere. */
function resolve(from: string, href: string): string | null {
  if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(href)) return null;
  try {
    const base = `file:///${from.split("/").map(encodeURIComponent).join("/")}`;
    return decodeURIComponent(new URL(href, base).pathname.slice(1));
  } catch {
    return null;
  }
}
