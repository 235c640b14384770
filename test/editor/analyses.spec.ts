// The analyses beside the security scan, with a model. The parts share one window.
import { test } from '@playwright/test';
import { teamModel } from '../support/team-project';
import { navigate } from './parts/navigate';
import { teach } from './parts/teach';
import { TEAM_PROJECT, teamAnalyses } from './parts/team-analyses';
import { verify } from './parts/verify';
import { useEditor } from './shared-editor';

useEditor({ project: { name: 'notes', files: TEAM_PROJECT }, model: teamModel });

test.describe('a team’s own', teamAnalyses);
test.describe('teaching', teach);
test.describe('verifying', verify);
test.describe('navigating', navigate);
