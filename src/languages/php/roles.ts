import type { RoleSigns } from '../../workspace/roles/role-signs';

export const roles: RoleSigns = {
  runnerName: /(?:Test|Cest)\.php$|(?:^|\/)tests\/Pest\.php$/,
  declaresTests: /^[ \t]*(?:public )?function test[A-Z_]|^[ \t]*#\[Test\]|^use (?:PHPUnit|Codeception)\\/m,
  routed: /(?:^|\/)(?:Controller|resources\/views)\/$/,
};
