// The package holds the grammar and the rules of languages that no other journey speaks.
import { expect, test } from '@playwright/test';
import { editor, useProject } from '../shared-editor';

/** In each, input enters on line 3 and reaches a shell on line 4. */
const FILES = {
  'JobsController.cs': `using Microsoft.AspNetCore.Mvc;
public class JobsController : Controller { public void Run() {
  var job = Request.Query["job"];
  System.Diagnostics.Process.Start("sh", "-c " + job);
} }
`,
  'jobs.php': `<?php

$job = $_GET['job'];
system($job);
`,
  'jobs_controller.rb': `class JobsController < ApplicationController
  def run
    job = params[:job]
    system(job)
  end
end
`,
  'Jobs.kt': `import jakarta.servlet.http.HttpServletRequest
fun run(request: HttpServletRequest) {
  val job = request.getParameter("job")
  Runtime.getRuntime().exec(job)
}
`,
};

export function languages() {
  useProject(FILES);

  test('an opened file of C#, PHP, Ruby or Kotlin gets its diagnostic, with the trace', async () => {
    const { workbench, problems } = editor;
    await problems.open();
    for (const file of Object.keys(FILES)) {
      await workbench.openFile(file);
      await problems.filter(file);
      await expect(problems.row('Untrusted input enters here').filter({ hasText: file })).toContainText(
        '[Ln 3,',
      );
      await expect(problems.row('Command injection')).toHaveText([/\[Ln 4,/]);
    }
    await problems.filter('');
  });
}
