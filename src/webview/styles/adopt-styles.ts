import { baseStyles } from './base.css';
import { codeStyles } from './code.css';
import { controlStyles } from './controls.css';
import { conversationStyles } from './conversation.css';
import { coverageStyles } from './coverage.css';
import { dependencyStyles } from './dependencies.css';
import { endpointStyles } from './endpoints.css';
import { findingStyles } from './findings.css';
import { mapStyles } from './map.css';
import { reportStyles } from './report.css';
import { sidebarStyles } from './sidebar.css';
import { tableStyles } from './tables.css';
import { teachStyles } from './teach.css';
import { verifyStyles } from './verify.css';

/** Constructed sheets are allowed by a content security policy that forbids `<style>`. */
export function adoptStyles(page: Document): void {
  const styles = [
    baseStyles,
    controlStyles,
    codeStyles,
    reportStyles,
    findingStyles,
    tableStyles,
    dependencyStyles,
    coverageStyles,
    endpointStyles,
    verifyStyles,
    teachStyles,
    mapStyles,
    sidebarStyles,
    conversationStyles,
  ];
  page.adoptedStyleSheets = styles.flatMap((style) => style.styleSheet ?? []);
}
