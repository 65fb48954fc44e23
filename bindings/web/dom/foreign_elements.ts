// The elements of SVG and MathML, which draw nothing here.
import { tagClasses } from '../../common/properties.ts';
import { Element } from './element.ts';
import { StyledElement } from './html_element.ts';
import { include } from './node.ts';

export class SVGElement extends Element {
  get className() {
    const element = this;
    return {
      get baseVal(): string {
        return element.getAttribute('class') ?? '';
      },
      set baseVal(text: string) {
        element.setAttribute('class', text);
      },
    };
  }
  get ownerSVGElement() {
    return this.parentElement?.closest('svg') ?? null;
  }
}

export class MathMLElement extends Element {}

include(SVGElement, StyledElement);
include(MathMLElement, StyledElement);
tagClasses(SVGElement, MathMLElement);
