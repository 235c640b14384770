import { connectHost } from './host';
import { MapCanvas } from './map/map-canvas';
import { ReportElement } from './report/report-element';
import { SidebarElement } from './sidebar/sidebar-element';
import { adoptStyles } from './styles/adopt-styles';
import { createVsCodeHost } from './vscode-host';

connectHost(createVsCodeHost());
adoptStyles(document);
customElements.define('pollux-map', MapCanvas);
customElements.define('pollux-report', ReportElement);
customElements.define('pollux-sidebar', SidebarElement);
