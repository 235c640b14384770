import type { TestedPackage, Testing } from '../../code/conventions/conventions';

export const testing: Testing = {
  frameworks: [
    ['pytest', /^pytest($|[.-])/],
    ['unittest', /^unittest$/],
    ['Django tests', /^django\.test($|\.)/],
  ],
  coverageCommand,
};

function coverageCommand(tested: TestedPackage): string {
  return `coverage run --branch ${runnerOf(tested)} && coverage xml`;
}

function runnerOf({ frameworks, has }: TestedPackage): string {
  if (frameworks.includes('pytest')) {
    return '-m pytest';
  }
  if (has('manage.py')) {
    return 'manage.py test';
  }
  return frameworks.includes('unittest') ? '-m unittest discover' : '-m pytest';
}
