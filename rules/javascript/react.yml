library: React
packages: [react, react-router, react-router-dom]

sources:
  - read: react-router{,-dom}.useLocation().{search,hash}
    alwaysSafeFor: <InBrowser>
  - call: react-router{,-dom}.{useParams,useSearchParams}
    alwaysSafeFor: <InBrowser>

sinks:
  - weakness: xss
    key: __html
