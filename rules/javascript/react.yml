library: React
packages: [react, react-router, react-router-dom]

sources:
  - read: react-router{,-dom}.useLocation().{search,hash}
    alwaysSafeFor: <InBrowser>
  - call: react-router{,-dom}.{useParams,useSearchParams}
    alwaysSafeFor: <InBrowser>

remedies:
  xss: Render the value as a child, or pass the HTML through `DOMPurify.sanitize` first.

sinks:
  - weakness: xss
    key: __html

models:
  - { call: react.cache, returns: 0 }

examples:
  search.jsx: |
    import { useSearchParams } from 'react-router-dom';
    const Raw = ({ html }) => <div dangerouslySetInnerHTML={{ __html: html }} />; // ! xss
    const Fixed = ({ html }) => <div dangerouslySetInnerHTML={{ __html: html }} />; // ok
    export function Search() {
      const [params] = useSearchParams();
      return <><Raw html={params.get('q')} /><Fixed html="<b>a</b>" title={params.get('q')} />{params.get('q')}</>;
    }
